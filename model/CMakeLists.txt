pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

# The words and the profiles' values, without a rule: all of this module that the reference host may link.
sandcheck_library(vocabulary vocabulary/*.cpp profiles/*.cpp)
target_link_libraries(sandcheck_vocabulary PRIVATE PkgConfig::utf8proc)

sandcheck_library(model policy/*.cpp session/*.cpp session/lifecycle/*.cpp properties/*.cpp faults/*.cpp)
target_link_libraries(sandcheck_model PUBLIC sandcheck_vocabulary)
