find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

sandcheck_library(test_support support/*.cpp)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(sandcheck_test_support
  PUBLIC SANDCHECK_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  PRIVATE SANDCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDCHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the product, so optimising them only slows the build.
target_compile_options(sandcheck_test_support PUBLIC -O0)
target_link_libraries(sandcheck_test_support PUBLIC sandcheck_reports Boost::json rapidcheck
  $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)

set(modules model scenarios sim reports)
if(SANDCHECK_REAL_BACKEND)
  list(APPEND modules real-backend docs packaging)
  file(GLOB lab_support CONFIGURE_DEPENDS support/real/*.cpp)
  target_sources(sandcheck_test_support PRIVATE ${lab_support})
  target_link_libraries(sandcheck_test_support PUBLIC sandcheck_replay)
endif()

# Each module's tests are one program. Cases tagged [external] spend their time in other people's programs, and
# those tagged [long] repeat on the largest inputs what others do on small ones.
# Both run apart, so that a sanitized build can leave them out.
foreach(module IN LISTS modules)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${module}/*.cpp)
  add_executable(${module}_tests ${sources})
  target_link_libraries(${module}_tests PRIVATE sandcheck_test_support)
  if(module STREQUAL sim)
    # In two parts, or it would still be running when all the others are done.
    add_test(NAME sim COMMAND sim_tests --filenames-as-tags "~[#generate_test]~[external]~[long]")
    add_test(NAME sim-generate COMMAND sim_tests --filenames-as-tags "[#generate_test]~[long]")
  elseif(NOT module STREQUAL packaging)
    add_test(NAME ${module} COMMAND ${module}_tests "~[external]~[long]")
  endif()
  if(module MATCHES "sim|real-backend|docs|packaging")
    add_test(NAME ${module}-external COMMAND ${module}_tests "[external],[long]")
  endif()
endforeach()
# The longest go first, so that the others run beside them.
set_tests_properties(sim sim-generate sim-external PROPERTIES COST 3)
if(SANDCHECK_REAL_BACKEND)
  set_tests_properties(real-backend-external PROPERTIES COST 3)
  set_tests_properties(real-backend docs docs-external PROPERTIES COST 2)
endif()
