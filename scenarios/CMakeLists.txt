find_package(pegtl REQUIRED)

sandcheck_library(scenarios *.cpp language/*.cpp settings/*.cpp)
target_link_libraries(sandcheck_scenarios PUBLIC sandcheck_vocabulary PRIVATE Boost::json taocpp::pegtl)
