# The names of programs, namespaces and headers.

# Reads reserved_words.inc, which the generator is compiled with too. A target's own catalog reserves one more word.
function(_clembed_read_reserved_words)
  _clembed_read_table(rows generator/emit/reserved_words.inc "^\"")
  string(REGEX MATCHALL "[A-Za-z0-9_]+" words "${rows}")
  set_property(GLOBAL PROPERTY _CLEMBED_RESERVED_WORDS ${words} catalog)
endfunction()
_clembed_read_reserved_words()

# Sets <result> to <text> as a C++ identifier.
function(_clembed_identifier text result)
  get_property(reserved GLOBAL PROPERTY _CLEMBED_RESERVED_WORDS)
  # Drop UTF-8's continuation bytes, 128 to 191, so that a character of several bytes becomes one underscore.
  string(ASCII 128 45 191 continuation_bytes)
  string(REGEX REPLACE "[${continuation_bytes}]" "" name "${text}")
  string(REGEX REPLACE "[^A-Za-z0-9_]" "_" name "${name}")
  if(name MATCHES "^[0-9]")
    string(PREPEND name k_)
  elseif(name IN_LIST reserved)
    string(APPEND name _)
  endif()
  set(${result} "${name}" PARENT_SCOPE)
endfunction()

# Sets <result> to the namespace for the value of NAMESPACE, which may be empty.
function(_clembed_namespace target result written)
  if(written STREQUAL "")
    set(written ${target})
  endif()
  string(REPLACE "::" ";" written "${written}")
  set(parts "")
  foreach(part IN LISTS written)
    if(NOT part STREQUAL "")
      _clembed_identifier("${part}" part)
      list(APPEND parts ${part})
    endif()
  endforeach()
  list(JOIN parts "::" namespace)
  if(namespace MATCHES "^(std|clembed|main)?$")
    _clembed_fail(${target} "the namespace \"${namespace}\" cannot be used. Choose another with NAMESPACE.")
  endif()
  set(${result} ${namespace} PARENT_SCOPE)
endfunction()

# Sets <result> to the headers' path, without extension, for the value of HEADER, which may be empty.
function(_clembed_header target result written)
  set(standard
      alloca assert complex cpuid ctype dirent dlfcn elf endian err errno error fcntl features fenv float getopt glob
      iconv inttypes io iso646 langinfo libintl limits link locale malloc math memory netdb omp poll process pthread
      pwd regex sched search semaphore setjmp signal spawn stdalign stdarg stdatomic stdbit stdbool stddef stdint stdio
      stdlib stdnoreturn string strings syscall syslog termios tgmath threads time uchar unistd wait wchar wctype
      windows)
  set(header "${written}")
  if(header STREQUAL "")
    set(header ${target})
  endif()
  cmake_path(NORMAL_PATH header)
  string(TOLOWER "${header}" lower)
  if(IS_ABSOLUTE "${header}" OR header MATCHES "^\\.\\.?(/|$)|/$|\\.(h|hpp)$")
    _clembed_fail(${target} "HEADER ${written} must be a relative path without an extension, such as app/kernels.")
  elseif(lower IN_LIST standard OR lower MATCHES "^(sys|bits|clembed)/|^(open)?cl/(cl|cl_.*|opencl)$")
    _clembed_fail(${target} "${header}.h would hide a standard header. Choose another name with HEADER.")
  endif()
  set(${result} "${header}" PARENT_SCOPE)
endfunction()

# Sets <result> to the program name for one file of SOURCES. <base> is the value of BASE, or empty.
function(_clembed_name_source target result source base)
  if(base STREQUAL "")
    cmake_path(GET source STEM LAST_ONLY stem)
    set(${result} "${stem}" PARENT_SCOPE)
    return()
  endif()
  # A relative BASE also stands for that folder of the build tree, where generated files are.
  foreach(root IN ITEMS "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
    cmake_path(ABSOLUTE_PATH base BASE_DIRECTORY "${root}" NORMALIZE OUTPUT_VARIABLE folder)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE below)
    if(NOT below MATCHES "^(\\.\\./|$)")
      cmake_path(REMOVE_EXTENSION below LAST_ONLY)
      set(${result} "${below}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  _clembed_fail(${target} "${source} is not below BASE ${base}.")
endfunction()

# Registers <name> for <owner>, across the whole project. Sets <rival> to its earlier owner, or to nothing.
function(_clembed_claim name owner rival)
  get_property(earlier GLOBAL PROPERTY _CLEMBED_OWNER_OF_${name})
  set_property(GLOBAL PROPERTY _CLEMBED_OWNER_OF_${name} "${owner}")
  set(${rival} "${earlier}" PARENT_SCOPE)
endfunction()
