#include "cli/story/text_play.h"

#include <filesystem>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "cli/story/narration.h"
#include "common/status_macros.h"
#include "platform/files/draft_file.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

constexpr char kHelp[] =
    "  NUMBER, or (action argument…)   do it\n"
    "  look, inventory, wait           or l, i, z\n"
    "  undo, restart, quit\n"
    "  save FILE, load FILE\n"
    "For the author:\n"
    "  plan                            the steps still intended\n"
    "  why                             how the last turn was mediated\n"
    "  toggle (fact argument…)         flip a fact, and start again from there\n";

}  // namespace

std::string TextPlay::Look() const {
  return DescribeSurroundings(last_.session()) + DescribeChoices(last_.session());
}

absl::StatusOr<std::string> TextPlay::Answer(const std::string& line) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(line, absl::MaxSplits(' ', 1));
  const std::string word = absl::AsciiStrToLower(parts.first);
  const std::string rest(absl::StripAsciiWhitespace(parts.second));
  v1::SessionChange change;
  change.set_id(last_.session().id());

  if (word == "save" || word == "load") {
    if (rest.empty())
      return absl::InvalidArgumentError("name a file, as in: " + word + " game.json");
    return word == "save" ? Save(rest) : Load(rest);
  }
  if (word == "toggle") {
    v1::ToggleRequest request;
    request.set_id(change.id());
    request.add_facts(rest);
    return Tell(handler_.Toggle(request));
  }
  if (!rest.empty()) return Act(line);
  if (word == "look" || word == "l") return Look();
  if (word == "inventory" || word == "i") return DescribeInventory(last_.session());
  if (word == "help" || word == "?") return kHelp;
  if (word == "plan") return DescribePlan(last_.session());
  if (word == "why") return ExplainTurn(last_.turn());
  if (word == "undo") return Tell(handler_.Undo(change));
  if (word == "restart") return Tell(handler_.Restart(change));
  return Act(word == "z" ? "wait" : line);
}

absl::StatusOr<std::string> TextPlay::Act(const std::string& line) {
  const v1::Session& session = last_.session();
  v1::ActRequest request;
  request.set_id(session.id());
  request.set_action(line);
  if (int number = 0; absl::SimpleAtoi(line, &number)) {
    const int wait = session.actions_size() + 1;
    if (number < 1 || number > wait) {
      return absl::InvalidArgumentError(absl::StrCat("choose a number from 1 to ", wait));
    }
    request.set_action(number == wait ? "wait" : session.actions(number - 1).text());
  }
  return Tell(handler_.Act(request));
}

absl::StatusOr<std::string> TextPlay::Save(const std::string& path) const {
  v1::SessionName name;
  name.set_id(last_.session().id());
  ASSIGN_OR_RETURN(const v1::SavedSession saved, handler_.SaveSession(name));
  // A slip of the hand must not replace a story's own file.
  std::error_code ignored;
  if (v1::SavedSession earlier; std::filesystem::exists(path, ignored) &&
                                (!ReadJsonFile(path, earlier).ok() || earlier.moments().empty())) {
    return absl::InvalidArgumentError(path + " is there and is no saved game; name another file");
  }
  RETURN_IF_ERROR(WriteFileDurably(path, ToJson(saved)));
  return "Saved.\n";
}

absl::StatusOr<std::string> TextPlay::Load(const std::string& path) {
  v1::LoadSessionRequest request;
  RETURN_IF_ERROR(ReadJsonFile(path, *request.mutable_saved()));
  return Tell(handler_.LoadSession(request, {}));
}

absl::StatusOr<std::string> TextPlay::Tell(absl::StatusOr<v1::TurnReply> reply) {
  RETURN_IF_ERROR(reply.status());
  const std::string happened = DescribeTurn(reply->turn(), last_.session());
  last_ = *std::move(reply);
  return happened + "\n" + Look();
}

}  // namespace diorama::cli
