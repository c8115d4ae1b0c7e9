pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# The words alone, without a rule: all of this room that the reference host may link.
sandcheck_library(vocabulary vocabulary/*.cpp)
target_link_libraries(sandcheck_vocabulary PRIVATE PkgConfig::utf8proc)

sandcheck_library(model *.cpp policy/*.cpp)
target_link_libraries(sandcheck_model PUBLIC sandcheck_vocabulary)
