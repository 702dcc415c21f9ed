#pragma once

#include <string>
#include <vector>

#include "cli/command.h"

namespace diorama::cli {

// What may stand where the cursor is on a command line.
struct Completion {
  enum class Paths { kNone, kFiles, kFolders };
  struct Candidate {
    std::string word;
    std::string help;
  };

  Paths paths = Paths::kNone;  // Which the shell should offer by itself.
  std::vector<Candidate> candidates;
};

// `words` follow the program's name, and the last is the one being typed, which may be empty. Of
// "--flag=va", the candidates are values alone.
Completion Complete(const Command& program, std::vector<std::string> words);

}  // namespace diorama::cli
