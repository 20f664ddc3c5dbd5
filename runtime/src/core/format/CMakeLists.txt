_clembed_unity_group(
  clembed_core
  load
  container.cpp
  entries.cpp
  older_data.cpp
  recording.cpp
  stored_sources.cpp
  unpacker.cpp)
_clembed_unity_group(clembed_core resolver option_string.cpp recorded_builds.cpp run_time_text.cpp written_build.cpp)
