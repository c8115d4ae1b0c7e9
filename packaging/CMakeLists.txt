include(GNUInstallDirs)

install(TARGETS sandcheck)
install(FILES completion.bash DESTINATION "${CMAKE_INSTALL_DATADIR}/bash-completion/completions" RENAME sandcheck)
install(DIRECTORY ../scenarios/library/ DESTINATION "${CMAKE_INSTALL_DATADIR}/sandcheck")
install(DIRECTORY ../docs/ DESTINATION "${CMAKE_INSTALL_DOCDIR}")

# The manual page is made from the program's own --help, so it cannot fall out of step.
install(CODE "
  set(program \"$<TARGET_FILE:sandcheck>\")
  set(version \"${PROJECT_VERSION}\")
  set(page \"${CMAKE_CURRENT_BINARY_DIR}/sandcheck.1\")
  include(\"${CMAKE_CURRENT_SOURCE_DIR}/man_page.cmake\")")
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/sandcheck.1.gz" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "sandcheck maintainers" CACHE STRING "The Maintainer field of the package")
set(CPACK_PACKAGE_DESCRIPTION
  "Checks a formal model of the sandbox around a coding agent's commands,\ngenerates test scenarios from it, and replays them on a real sandbox.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(SANDCHECK_REAL_BACKEND)
  # The programs that sandcheck runs, as scripts/run installs them.
  set(package_list "${PROJECT_SOURCE_DIR}/scripts/packages.txt")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${package_list}")
  file(STRINGS "${package_list}" lines REGEX "^run ")
  list(TRANSFORM lines REPLACE "^run +" "")
  string(REGEX REPLACE "[ ;]+" ", " CPACK_DEBIAN_PACKAGE_DEPENDS "${lines}")
else()
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
endif()
include(CPack)
