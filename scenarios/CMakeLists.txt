find_package(pegtl REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

sandcheck_library(scenarios */*.cpp)
target_link_libraries(sandcheck_scenarios PUBLIC sandcheck_vocabulary PRIVATE Boost::json taocpp::pegtl
  "${CSV_LIBRARY}")
target_include_directories(sandcheck_scenarios SYSTEM PRIVATE "${CSV_INCLUDE_DIR}")
