#include "cli/completion.h"

#include <algorithm>
#include <array>
#include <string_view>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"

namespace diorama::cli {
namespace {

// The positionals that are not files.
constexpr std::array<std::string_view, 5> kPlainWords = {"NAME", "PLACE", "PROMPT", "THINGS",
                                                         "WORDS"};

bool IsFlag(const Parameter& parameter) { return parameter.name.starts_with("-"); }

// The flag of this name, if it takes a value.
const Parameter* FindValued(const Command& command, const std::string& name) {
  const auto found = std::ranges::find(command.parameters, name, &Parameter::name);
  return found != command.parameters.end() && !found->value.empty() ? &*found : nullptr;
}

// They are read from what help shows: the value "json|text", or a text like "Which of a,b,c to…".
std::vector<std::string> ChoicesOf(const Parameter& flag) {
  if (absl::StrContains(flag.value, '|')) return absl::StrSplit(flag.value, '|');
  if (!flag.help.starts_with("Which of ")) return {};
  const std::vector<std::string> words = absl::StrSplit(flag.help, ' ');
  return absl::StrSplit(words[2], ',', absl::SkipEmpty());
}

Completion ValuesOf(const Parameter& flag, const std::string& typed) {
  if (flag.value == "FILE") return {Completion::Paths::kFiles};
  if (flag.value == "DIR") return {Completion::Paths::kFolders};
  const std::string earlier = flag.value == "LIST" ? typed.substr(0, typed.rfind(',') + 1) : "";
  Completion completion;
  for (const std::string& choice : ChoicesOf(flag)) {
    if (absl::StrContains("," + earlier, "," + choice + ",")) continue;
    completion.candidates.push_back({earlier + choice});
  }
  return completion;
}

Completion FlagsOf(const Command& command, bool is_program) {
  Completion completion{.candidates = {{"--help", "Print help"}}};
  if (is_program) completion.candidates.push_back({"--version", "Print the release"});
  for (const Parameter& parameter : command.parameters) {
    if (IsFlag(parameter)) completion.candidates.push_back({parameter.name, parameter.help});
  }
  return completion;
}

// A subcommand, or the positional that follows `given` others.
Completion NextWordOf(const Command& command, int given) {
  Completion completion;
  for (const Command& subcommand : command.subcommands) {
    if (given == 0) completion.candidates.push_back({subcommand.name, subcommand.summary});
  }
  for (const Parameter& parameter : command.parameters) {
    if (IsFlag(parameter) || (given-- > 0 && !parameter.many)) continue;
    if (std::ranges::count(kPlainWords, parameter.name) == 0) {
      completion.paths = Completion::Paths::kFiles;
    }
    break;
  }
  return completion;
}

}  // namespace

Completion Complete(const Command& program, std::vector<std::string> words) {
  std::string typed = words.empty() ? "" : words.back();
  if (!words.empty()) words.pop_back();

  const Command* command = &program;
  const Parameter* awaiting = nullptr;
  int positionals = 0;
  for (const std::string& word : words) {
    const auto chosen = std::ranges::find(command->subcommands, word, &Command::name);
    if (awaiting != nullptr) {
      awaiting = nullptr;
    } else if (word.starts_with("--")) {
      awaiting = FindValued(*command, word);
    } else if (chosen != command->subcommands.end()) {
      command = &*chosen;
    } else {
      ++positionals;
    }
  }
  if (const size_t equals = typed.find('='); typed.starts_with("--") && equals != typed.npos) {
    awaiting = FindValued(*command, typed.substr(0, equals));
    if (awaiting == nullptr) return {};
    typed.erase(0, equals + 1);
  }

  Completion completion = awaiting != nullptr      ? ValuesOf(*awaiting, typed)
                          : typed.starts_with("-") ? FlagsOf(*command, command == &program)
                                                   : NextWordOf(*command, positionals);
  std::erase_if(completion.candidates,
                [&](const Completion::Candidate& each) { return !each.word.starts_with(typed); });
  return completion;
}

}  // namespace diorama::cli
