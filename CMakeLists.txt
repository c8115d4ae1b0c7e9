cmake_minimum_required(VERSION 3.22)
project(sandcheck VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Simulator and model checker for GitHub Copilot's local sandbox")

string(COMPARE EQUAL "${CMAKE_SYSTEM_NAME}" Linux on_linux)
option(SANDCHECK_REAL_BACKEND "Build replay, verify, accept and doctor (Linux only)" ${on_linux})
option(SANDCHECK_TESTS "Build the tests" ON)
option(SANDCHECK_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

include(cmake/rooms.cmake)

add_subdirectory(model)
add_subdirectory(scenarios)
add_subdirectory(sim)
if(SANDCHECK_REAL_BACKEND)
  add_subdirectory(real-backend)
endif()
add_subdirectory(reports)
add_subdirectory(cli)
add_subdirectory(packaging)

if(SANDCHECK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
