find_package(OpenSSL REQUIRED)
find_package(cereal REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

# The probe is static and small, so that it starts at once in a sandbox that holds nothing else. A static
# program cannot carry a sanitizer; the same sources run under one in sandcheck_replay.
file(GLOB probe_sources CONFIGURE_DEPENDS os/*.cpp probe/*.cpp)
add_executable(sandcheck_probe ${probe_sources} probe/program/main.cpp)
target_link_libraries(sandcheck_probe PRIVATE sandcheck_common)
target_compile_options(sandcheck_probe PRIVATE -fno-sanitize=all -ffunction-sections)
target_link_options(sandcheck_probe PRIVATE -fno-sanitize=all -static -s LINKER:--gc-sections,--as-needed)
set(probe_image "${CMAKE_CURRENT_BINARY_DIR}/probe_image.cpp")
file(GENERATE OUTPUT "${probe_image}" INPUT probe/program/image.cpp.in)
set_source_files_properties("${probe_image}" PROPERTIES OBJECT_DEPENDS sandcheck_probe
                            SKIP_UNITY_BUILD_INCLUSION ON)

# The reference host must be able to disagree with the model, so this module never links it.
sandcheck_library(replay */*.cpp backends/*/*.cpp backends/reference/enforcers/*.cpp)
target_sources(sandcheck_replay PRIVATE "${probe_image}")
target_link_libraries(sandcheck_replay PUBLIC sandcheck_scenarios
  PRIVATE PkgConfig::httplib PkgConfig::vterm OpenSSL::SSL Boost::json cereal::cereal)
sandcheck_embed(sandcheck_replay acceptance_files "${PROJECT_SOURCE_DIR}/scenarios/library/acceptance/*.scenario")
