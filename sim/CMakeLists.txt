find_package(rapidcheck REQUIRED)

sandcheck_library(sim */*.cpp)
target_link_libraries(sandcheck_sim PUBLIC sandcheck_model sandcheck_scenarios PRIVATE rapidcheck)
sandcheck_embed(sandcheck_sim built_in_universe_files ../scenarios/library/built-in/*.universe)
