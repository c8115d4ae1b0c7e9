find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

sandcheck_library(test_support support/*.cpp)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_compile_definitions(sandcheck_test_support
  PUBLIC SANDCHECK_CATCH_VERSION=${Catch2_VERSION_MAJOR}
  PRIVATE SANDCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" SANDCHECK_BINARY_DIR="${PROJECT_BINARY_DIR}")
# Tests spend their time in the product, so optimising them only slows the build.
target_compile_options(sandcheck_test_support PUBLIC -O0)
target_link_libraries(sandcheck_test_support PUBLIC sandcheck_sim Boost::json rapidcheck
  $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)

# Each folder of `*_test.cpp` files is one program, FOLDER_tests. Those that need the real backend are
# named real-*.
file(GLOB test_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.cpp)
list(TRANSFORM test_files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
foreach(folder IN LISTS folders)
  set(rooms sandcheck_reports)
  if(folder MATCHES "^real-")
    if(NOT SANDCHECK_REAL_BACKEND)
      continue()
    endif()
    list(APPEND rooms sandcheck_replay)
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE sandcheck_test_support ${rooms})
  add_test(NAME ${folder} COMMAND ${folder}_tests)
endforeach()
# The longest goes first, so that the others run beside it.
set_tests_properties(sim PROPERTIES COST 2)
