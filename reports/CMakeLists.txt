find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)

sandcheck_library(reports */*.cpp)
target_link_libraries(sandcheck_reports PUBLIC sandcheck_sim
  PRIVATE Boost::json PkgConfig::utf8proc pugixml::pugixml)
target_include_directories(sandcheck_reports SYSTEM PRIVATE "${MUSTACHE_INCLUDE_DIR}")
sandcheck_embed(sandcheck_reports report_assets page/*.html page/*.css page/*.js cards/*.md cards/*.sh)
