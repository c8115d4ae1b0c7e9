find_package(Boost 1.81 REQUIRED CONFIG COMPONENTS json)
find_package(fmt REQUIRED)
find_package(range-v3 REQUIRED)
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)

# What every target of the project is compiled with.
add_library(sandcheck_common INTERFACE)
target_include_directories(sandcheck_common INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(sandcheck_common INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
  # Even with a `default`, a switch must name every word.
  -Werror=switch -Werror=switch-enum
  $<$<BOOL:${SANDCHECK_WERROR}>:-Werror>
  # When it optimises, GCC 12 raises these two falsely inside std::string, std::map and RapidCheck.
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
target_link_libraries(sandcheck_common INTERFACE range-v3::range-v3 Boost::headers Threads::Threads)

# sandcheck_library(NAME GLOB...): the static library sandcheck_NAME, from the sources that match.
function(sandcheck_library name)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(sandcheck_${name} STATIC ${sources})
  target_link_libraries(sandcheck_${name} PUBLIC sandcheck_common fmt::fmt)
endfunction()

# sandcheck_embed(TARGET NAME GLOB...): compiles the matching files into TARGET, so that the program needs
# nothing beside it. Declare `std::span<const EmbeddedFile> NAME();` in namespace sandcheck to read them.
function(sandcheck_embed target name)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(rows "")
  foreach(file IN LISTS files)
    file(READ "${file}" text)
    get_filename_component(file_name "${file}" NAME)
    string(APPEND rows "      {\"${file_name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${name}.cpp" @ONLY)
  target_sources(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
endfunction()
