sandcheck_library(scenarios *.cpp)
target_link_libraries(sandcheck_scenarios PUBLIC sandcheck_vocabulary PRIVATE Boost::json)
