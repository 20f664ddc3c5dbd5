# A build step: adds the members of some archives to a static library, with GNU's or LLVM's ar.
#
#   cmake -Dar=<ar> -Dlibrary=<file> -Darchives=<file>;... -P merge_archives.cmake
#
# Extracting the members would lose those that share a name, so ar merges the archives by an MRI script (`ar -M`). Such
# a script cannot hold a path with a space or a plus sign, so it works on copies with plain names.
cmake_policy(VERSION 3.21...4.1)

set(folder "${library}.merging")
file(REMOVE_RECURSE "${folder}")
file(MAKE_DIRECTORY "${folder}")
set(script "CREATE merged.a\n")
set(number 0)
foreach(archive IN LISTS library archives)
  math(EXPR number "${number} + 1")
  file(COPY_FILE "${archive}" "${folder}/part${number}.a")
  string(APPEND script "ADDLIB part${number}.a\n")
endforeach()
# After a failure, there must be no library that a second build would accept.
file(REMOVE "${library}")
file(WRITE "${folder}/script" "${script}SAVE\nEND\n")
execute_process(COMMAND "${ar}" -M INPUT_FILE "${folder}/script" WORKING_DIRECTORY "${folder}"
                COMMAND_ERROR_IS_FATAL ANY)
file(RENAME "${folder}/merged.a" "${library}")
file(REMOVE_RECURSE "${folder}")
