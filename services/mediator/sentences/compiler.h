// Compiles a .story, which docs/writing.md describes, to PDDL and a staging. Thread-safe.
#pragma once

#include <filesystem>
#include <string>

#include "absl/status/statusor.h"
#include "diorama/v1/writing.pb.h"

namespace diorama::sentences {

inline constexpr size_t kMaxStoryBytes = size_t{128} << 10;

struct CompileOptions {
  // What messages and comments call the text; "story" if empty.
  std::string file;
  // The folder that has stories/library.story.
  std::filesystem::path data;
  // Also looks for a way to win, and says why if there is none. That is a search, of up to a
  // second.
  bool foresee = false;
};

// What is wrong with the story is among the reply's faults. It fails only for a text that is past
// the limit or no UTF-8 (INVALID_ARGUMENT), or a broken library (FAILED_PRECONDITION).
absl::StatusOr<v1::CompiledStory> Compile(const std::string& text, const CompileOptions& options);

// The same, but errors fail it, a line each: INVALID_ARGUMENT if a sentence cannot be read, and
// NOT_FOUND if the story cannot end.
absl::StatusOr<v1::CompiledStory> CompileOrFail(const std::string& text,
                                                const CompileOptions& options);

// "letter.story:3:14: what is wrong; the cure"
std::string FaultText(const v1::StoryFault& fault, const std::string& file);

// The errors among the faults, as CompileOrFail() gives them.
absl::Status StatusOf(const v1::CompiledStory& story, const std::string& file);

}  // namespace diorama::sentences
