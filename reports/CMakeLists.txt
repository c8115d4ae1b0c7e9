find_package(pugixml REQUIRED)

sandcheck_library(reports *.cpp */*.cpp)
target_link_libraries(sandcheck_reports PUBLIC sandcheck_sim
  PRIVATE Boost::json PkgConfig::utf8proc pugixml::pugixml)
