sandcheck_library(replay *.cpp */*.cpp)
target_link_libraries(sandcheck_replay PUBLIC sandcheck_scenarios)
