# Defines raywalk_llvm: LLVM's C interface, from its shared library. This asks llvm-config, because
# LLVM's own CMake package needs a C++ compiler.
find_program(LLVM_CONFIG REQUIRED
  NAMES llvm-config-16 llvm-config-17 llvm-config-18 llvm-config-19 llvm-config-20 llvm-config)

function(ask_llvm answer)
  execute_process(COMMAND "${LLVM_CONFIG}" ${ARGN} OUTPUT_VARIABLE text
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(${answer} "${text}" PARENT_SCOPE)
endfunction()

ask_llvm(llvm_version --version)
if(llvm_version VERSION_LESS 16)
  message(FATAL_ERROR "raywalk needs LLVM 16 or later, and ${LLVM_CONFIG} has ${llvm_version}")
endif()
ask_llvm(llvm_headers --includedir)
ask_llvm(llvm_link --link-shared --libfiles)
# The link's folder would become the run path. On Debian it is the development package's, and
# dpkg-shlibdeps then leaves LLVM out of the dependencies.
file(REAL_PATH "${llvm_link}" llvm_library)

add_library(raywalk_llvm INTERFACE IMPORTED)
target_include_directories(raywalk_llvm INTERFACE "${llvm_headers}")
target_link_libraries(raywalk_llvm INTERFACE "${llvm_library}")
