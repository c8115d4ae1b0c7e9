find_package(OpenSSL REQUIRED)
find_package(cereal REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)

# The probe is static and small, so that it starts at once in a sandbox that holds nothing else. A static
# program cannot carry a sanitizer; the same sources run under one in sandcheck_lab.
file(GLOB probe_sources CONFIGURE_DEPENDS os/*.cpp probe/*.cpp)
add_executable(sandcheck_probe ${probe_sources} probe/program/main.cpp)
target_link_libraries(sandcheck_probe PRIVATE sandcheck_common)
target_compile_options(sandcheck_probe PRIVATE -fno-sanitize=all -ffunction-sections)
target_link_options(sandcheck_probe PRIVATE -fno-sanitize=all -static -s LINKER:--gc-sections,--as-needed)
set(probe_image "${CMAKE_CURRENT_BINARY_DIR}/probe_image.cpp")
file(GENERATE OUTPUT "${probe_image}" INPUT probe/program/image.cpp.in)
set_source_files_properties("${probe_image}" PROPERTIES OBJECT_DEPENDS sandcheck_probe
                            SKIP_UNITY_BUILD_INCLUSION ON)

sandcheck_library(lab os/*.cpp probe/*.cpp lab/*.cpp)
target_sources(sandcheck_lab PRIVATE "${probe_image}")
target_link_libraries(sandcheck_lab PUBLIC sandcheck_scenarios PRIVATE PkgConfig::httplib OpenSSL::SSL)

# The reference host must be able to disagree with the model, so it never links it.
sandcheck_library(host host/*.cpp enforcers/*.cpp)
target_link_libraries(sandcheck_host PUBLIC sandcheck_lab PRIVATE PkgConfig::httplib OpenSSL::SSL Boost::json)

sandcheck_library(agents adapter/*.cpp copilot/*.cpp)
target_link_libraries(sandcheck_agents PUBLIC sandcheck_host PRIVATE PkgConfig::httplib PkgConfig::vterm Boost::json)

sandcheck_library(replay *.cpp replay/*.cpp accept/*.cpp doctor/*.cpp)
target_link_libraries(sandcheck_replay PUBLIC sandcheck_agents PRIVATE cereal::cereal)
sandcheck_embed(sandcheck_replay acceptance_files "${PROJECT_SOURCE_DIR}/scenarios/library/acceptance/*.scenario")
