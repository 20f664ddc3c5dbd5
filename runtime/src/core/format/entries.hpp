// What the entries of a container mean.
//
//   entry       key                     metadata      payload
//   program     digest of its metadata  ProgramInfo
//   blob        blob_key()              BlobInfo      what the driver is given
//   tree        digest of its payload                 SourceTree
//   text        digest of its payload                 one source file, with LF line ends
//   vocabulary  that of its text                      see core/text/vocabulary.hpp
//   recipe      recipe_key()                          see core/text/recipe.hpp
//   object      object_key()            BlobInfo      none: it says that a recorded link has this input
//   outline     digest of its payload                 see outline.hpp
//   checks      digest of its payload                 see kernel_checks.hpp
//   signatures  that of its program                   see generator/typed/signatures.hpp
// In a cache entry, the blob's key is cache_key(). The recipes that a target ships share one entry, under
// merged_recipes_key.
//
// A reader ignores bytes after the last field that it knows, so fields can be appended.
#pragma once

#include "core/format/container.hpp"
#include "core/model/blob.hpp"
#include "core/model/program.hpp"
#include "core/support/bytes.hpp"

#include <string>
#include <vector>

namespace clembed::core {

/// Entry::device_hint for a device and its blobs. It is a hint: whether a blob fits is for matching to say.
std::uint32_t device_hint(const Identity& device);

/// The key of a program's blobs. A library has blobs for each of its units; a program has one for all.
Digest blob_key(const ProgramInfo& program, std::size_t unit);

/// The blob_key() of a program that is one unit with this code.
Digest key_of_code(Digest code);

/// The key of one recorded clCompileProgram or clBuildProgram. Unlike the key of its text, it covers the
/// settings.
Digest object_key(Digest key, const Settings& settings);
Digest object_key(const Unit& unit);

/// The blob_key() of a recorded clLinkProgram, from the object_key() of each input.
Digest link_key(std::string_view options, const std::vector<Digest>& objects);

/// The key of a cache entry, and so its file's name. `name` stands in the place of the device's own.
Digest cache_key(Digest exact_key, Identity device, std::string name);

Digest recipe_key(const Unit& unit);
/// The key, all zeros, of the entry that holds several recipes. Its payload repeats a recipe's key and then
/// that recipe as a string.
inline constexpr Digest merged_recipes_key{};

std::string encode(const ProgramInfo& program);
std::string encode(const BlobInfo& blob);
std::string encode(const SourceTree& tree);
std::string encode(const Identity& identity);
std::string encode(const Settings& settings);

ProgramInfo decode_program(std::string_view bytes);
BlobInfo decode_blob(std::string_view bytes);
SourceTree decode_tree(std::string_view bytes);
Identity decode_identity(std::string_view bytes);
Settings decode_settings(std::string_view bytes);

} // namespace clembed::core
