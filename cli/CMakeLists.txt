find_package(CLI11 REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(sandcheck ${sources})
target_compile_definitions(sandcheck PRIVATE SANDCHECK_VERSION="${PROJECT_VERSION}")
target_link_libraries(sandcheck PRIVATE sandcheck_sim sandcheck_reports CLI11::CLI11 PkgConfig::libedit)
# Parsing flags takes no time, while optimising CLI11 takes a minute.
set_source_files_properties(main.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_UNITY_BUILD_INCLUSION ON)

if(SANDCHECK_REAL_BACKEND)
  file(GLOB real_sources CONFIGURE_DEPENDS real/*.cpp)
  target_sources(sandcheck PRIVATE ${real_sources})
  target_compile_definitions(sandcheck PRIVATE SANDCHECK_REAL_BACKEND)
  target_link_libraries(sandcheck PRIVATE sandcheck_replay)
endif()
