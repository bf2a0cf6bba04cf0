# Defines raywalk_llvm: LLVM's C interface, from its shared library. This asks llvm-config, because
# LLVM's own CMake package needs a C++ compiler.

# The best first, by the figures in docs/performance.md. scripts/setup reads this line too.
set(llvm_versions 16 17 18 19 20 21 22)

set(sorted_versions ${llvm_versions})
list(SORT sorted_versions COMPARE NATURAL)
list(GET sorted_versions 0 oldest_llvm)
list(GET sorted_versions -1 newest_llvm)

function(ask_llvm program answer)
  execute_process(COMMAND "${program}" ${ARGN} OUTPUT_VARIABLE text ERROR_QUIET
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

# Debian has llvm-config in one package, and the headers in another.
function(is_usable_llvm verdict program)
  ask_llvm("${program}" version --version)
  ask_llvm("${program}" headers --includedir)
  if(version VERSION_LESS oldest_llvm OR NOT EXISTS "${headers}/llvm-c/Core.h")
    set(${verdict} FALSE PARENT_SCOPE)
  endif()
endfunction()

# An environment's own LLVM comes before the system's, since the other libraries are its too.
if(DEFINED ENV{CONDA_PREFIX})
  find_program(LLVM_CONFIG llvm-config VALIDATOR is_usable_llvm
               PATHS "$ENV{CONDA_PREFIX}/bin" NO_DEFAULT_PATH)
endif()
list(TRANSFORM llvm_versions PREPEND llvm-config- OUTPUT_VARIABLE config_names)
math(EXPR next_llvm "${newest_llvm} + 1")
math(EXPR far_llvm "${newest_llvm} + 10")
list(APPEND config_names llvm-config)
foreach(version RANGE ${next_llvm} ${far_llvm})
  list(APPEND config_names llvm-config-${version})
endforeach()
find_program(LLVM_CONFIG NAMES ${config_names} VALIDATOR is_usable_llvm)

set(is_usable TRUE)
is_usable_llvm(is_usable "${LLVM_CONFIG}")
if(NOT is_usable)
  message(FATAL_ERROR "raywalk needs LLVM ${oldest_llvm} or later, with its headers, and LLVM_CONFIG is "
    "'${LLVM_CONFIG}'. Set it to such an llvm-config, or build the slow interpreter alone with -DRAYWALK_JIT=OFF.")
endif()

ask_llvm("${LLVM_CONFIG}" llvm_version --version)
if(llvm_version VERSION_GREATER_EQUAL next_llvm)
  message(WARNING "raywalk is tested with LLVM ${oldest_llvm} to ${newest_llvm}, and this is ${llvm_version}. "
    "Run 'make test' before you rely on it. Code that LLVM's verifier refuses is never run.")
endif()
ask_llvm("${LLVM_CONFIG}" llvm_headers --includedir)
ask_llvm("${LLVM_CONFIG}" llvm_link --link-shared --libfiles)
if(NOT EXISTS "${llvm_link}")
  message(FATAL_ERROR "${LLVM_CONFIG} knows no shared library of LLVM")
endif()
# The link's folder would become the run path. On Debian it is the development package's, and
# dpkg-shlibdeps then leaves LLVM out of the dependencies.
file(REAL_PATH "${llvm_link}" llvm_library)

# Debian's development packages for two machines exclude each other, but the C headers are the same.
if(CMAKE_CROSSCOMPILING)
  get_filename_component(llvm_file "${llvm_library}" NAME)
  find_library(LLVM_CROSS_LIBRARY "${llvm_file}" REQUIRED)
  set(llvm_library "${LLVM_CROSS_LIBRARY}")
endif()

add_library(raywalk_llvm INTERFACE IMPORTED)
target_include_directories(raywalk_llvm INTERFACE "${llvm_headers}")
target_link_libraries(raywalk_llvm INTERFACE "${llvm_library}")
