// The scripts know no command and no flag: they ask the program, which answers from its own tree.
#include "cli/completion.h"

#include <iostream>

#include "cli/commands/commands.h"
#include "cli/server_access.h"

namespace diorama::cli {
namespace {

constexpr size_t kMaxWords = 10'000;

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

// Prints "files", "folders" or "words", and then each candidate with a tab before its help.
absl::Status Answer(const Arguments& /*arguments*/) {
  std::vector<std::string> words;
  for (std::string word; words.size() < kMaxWords && std::getline(std::cin, word);) {
    words.push_back(word);
  }
  const Completion completion = Complete(WithServerAccess(DioramaCommand()), words);
  std::cout << (completion.paths == Completion::Paths::kFiles     ? "files\n"
                : completion.paths == Completion::Paths::kFolders ? "folders\n"
                                                                  : "words\n");
  for (const auto& [word, help] : completion.candidates) std::cout << word << "\t" << help << "\n";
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
