_clembed_unit(
  clembed_core load
  container.cpp
  entries.cpp
  recording.cpp
  recording_kind.cpp
  stored_sources.cpp
  unpacker.cpp
  unrevised_blobs.cpp)
_clembed_unit(
  clembed_core resolver
  missing_recipe.cpp
  option_string.cpp
  recorded_builds.cpp
  run_time_text.cpp
  written_build.cpp)
