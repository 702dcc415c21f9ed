// The scripts know no command and no flag: they ask the program, which answers from its own tree.
#include <algorithm>
#include <array>
#include <iostream>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "cli/commands/commands.h"
#include "common/words.h"

namespace diorama::cli {
namespace {

constexpr size_t kMaxWords = 10'000;
// The positionals that are not files.
constexpr std::array kPlainWords = {"NAME", "PLACE", "PROMPT", "THINGS", "WORDS"};

// Bash splits words at = and : too, so those that touch on the line are joined again.
constexpr char kBash[] = R"sh(# Completion of diorama for bash.
_diorama() {
  local rest=${COMP_LINE:0:COMP_POINT} words=() answer=() word index gap
  for ((index = 0; index <= COMP_CWORD; index++)); do
    gap=${rest%%[![:space:]]*}
    rest=${rest#"$gap"}
    word=${COMP_WORDS[index]}
    if ((index == COMP_CWORD)); then word=$rest; fi
    rest=${rest#"$word"}
    if ((index == 0)) || [[ -n $gap ]]; then words+=("$word"); else words[-1]+=$word; fi
  done
  mapfile -t answer < <(printf '%s\n' "${words[@]:1}" |
    "${1/#\~\//$HOME/}" completion answer 2> /dev/null)
  COMPREPLY=()
  case ${answer[0]:-} in
    files) compopt -o default ;;
    folders) compopt -o dirnames ;;
    *) for word in "${answer[@]:1}"; do COMPREPLY+=("${word%%$'\t'*}"); done ;;
  esac
}
complete -F _diorama diorama
)sh";

constexpr char kZsh[] = R"sh(#compdef diorama
_diorama() {
  local -a answer candidates
  answer=(${(f)"$(print -rl -- "${(@)words[2,CURRENT-1]}" "$PREFIX" |
    ${~words[1]} completion answer 2> /dev/null)"})
  compset -P 1 '--[^=]#='
  case $answer[1] in
    files) _files ;;
    folders) _files -/ ;;
    *)
      candidates=("${(@)${(@)answer[2,-1]/$'\t'/:}%:}")
      _describe diorama candidates
      ;;
  esac
}
if [[ $funcstack[1] == _diorama ]]; then _diorama "$@"; else compdef _diorama diorama; fi
)sh";

constexpr char kFish[] = R"sh(# Completion of diorama for fish.
function __diorama_complete
    set -l words (commandline -opc)
    set -l typed (commandline -ct)
    set -l program $words[1]
    set -e words[1]
    set -l answer (printf '%s\n' $words "$typed" | $program completion answer 2>/dev/null)
    set -l flag (string match -r -- '^--[^=]+=' "$typed")
    set -l value (string replace -r -- '^--[^=]+=' '' "$typed")
    set -l candidates $answer[2..-1]
    switch "$answer[1]"
        case files
            set candidates (__fish_complete_path "$value")
        case folders
            set candidates (__fish_complete_directories "$value")
    end
    string join -- \n "$flag"$candidates
end
complete -c diorama -f -a '(__diorama_complete)'
)sh";

Command ScriptCommand(const std::string& shell, const std::string& use, const char* script) {
  return {.name = shell,
          .summary = "Print the script for " + shell + ": " + use,
          .run = [script](const Arguments&) {
            std::cout << script;
            return absl::OkStatus();
          }};
}

// What may stand where the cursor is.
struct Completion {
  const char* kind = "words";  // Or "files" or "folders", which the shell offers by itself.
  std::vector<std::pair<std::string, std::string>> candidates;  // Each with its help.
};

// The flag of this name, if it takes a value.
const Parameter* FindValued(const Command& command, const std::string& name) {
  const auto found = std::ranges::find(command.parameters, name, &Parameter::name);
  return found != command.parameters.end() && !found->value.empty() ? &*found : nullptr;
}

// Choices are read from what help shows: the value "json|text", or "Which of a,b,c to…".
Completion ValuesOf(const Parameter& flag, const std::string& typed) {
  if (flag.value == "FILE" || flag.value == "DIR")
    return {flag.value == "DIR" ? "folders" : "files"};
  std::string choices = absl::StrContains(flag.value, '|') ? flag.value : "";
  const std::vector<std::string> help = absl::StrSplit(flag.help, ' ');
  if (flag.help.starts_with("Which of ")) choices = help[2];
  const std::string earlier = flag.value == "LIST" ? typed.substr(0, typed.rfind(',') + 1) : "";
  Completion completion;
  for (const auto word : absl::StrSplit(choices, absl::ByAnyChar("|,"), absl::SkipEmpty())) {
    const std::string choice(word);
    if (absl::StrContains("," + earlier, "," + choice + ",")) continue;
    completion.candidates.emplace_back(earlier + choice, "");
  }
  return completion;
}

Completion FlagsOf(const Command& command, bool is_program) {
  Completion completion{.candidates = {{"--help", "Print help"}}};
  if (is_program) completion.candidates.emplace_back("--version", "Print the release");
  for (const Parameter& each : command.parameters) {
    if (each.is_flag()) completion.candidates.emplace_back(each.name, each.help);
  }
  return completion;
}

// A subcommand, or the positional that follows `given` others.
Completion NextWordOf(const Command& command, int given) {
  Completion completion;
  for (const Command& subcommand : command.subcommands) {
    if (given == 0) completion.candidates.emplace_back(subcommand.name, subcommand.summary);
  }
  for (const Parameter& parameter : command.parameters) {
    if (parameter.is_flag() || (given-- > 0 && !parameter.many)) continue;
    return {HasName(kPlainWords, parameter.name) ? "words" : "files"};
  }
  return completion;
}

// Reads the words after the program's name, of which the last is being typed. Prints the kind, and
// then each candidate with a tab before its help. Of "--flag=va", those are values alone.
absl::Status Answer(const Arguments& /*arguments*/) {
  const Command program = DioramaCommand();
  const Command* command = &program;
  const Parameter* awaiting = nullptr;
  int positionals = 0;
  std::string typed;
  std::getline(std::cin, typed);
  std::string next;
  for (size_t count = 1; count < kMaxWords && std::getline(std::cin, next); ++count) {
    const std::string word = std::exchange(typed, next);
    const auto chosen = std::ranges::find(command->subcommands, word, &Command::name);
    if (awaiting != nullptr || word.starts_with("--")) {
      awaiting = awaiting != nullptr ? nullptr : FindValued(*command, word);
    } else if (chosen != command->subcommands.end()) {
      command = &*chosen;
    } else {
      ++positionals;
    }
  }
  if (const size_t equals = typed.find('='); typed.starts_with("--") && equals != typed.npos) {
    awaiting = FindValued(*command, typed.substr(0, equals));
    if (awaiting != nullptr) typed.erase(0, equals + 1);
  }
  const Completion completion = awaiting != nullptr      ? ValuesOf(*awaiting, typed)
                                : typed.starts_with("-") ? FlagsOf(*command, command == &program)
                                                         : NextWordOf(*command, positionals);
  std::cout << completion.kind << "\n";
  for (const auto& [word, help] : completion.candidates) {
    if (word.starts_with(typed)) std::cout << word << "\t" << help << "\n";
  }
  return absl::OkStatus();
}

}  // namespace

Command CompletionCommand() {
  return {.name = "completion",
          .summary = "Have your shell complete commands and flags",
          .subcommands = {
              ScriptCommand("bash", "source <(diorama completion bash)", kBash),
              ScriptCommand("zsh", "source <(diorama completion zsh)", kZsh),
              ScriptCommand("fish", "diorama completion fish | source", kFish),
              {.name = "answer",
               .summary = "For those scripts: read a line's words, and print what may end the last",
               .run = Answer},
          }};
}

}  // namespace diorama::cli
