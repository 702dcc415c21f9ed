#include "cli/story/text_play.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/files/draft_file.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

using Names = std::vector<std::string>;

std::string Words(const std::string& name) {
  return absl::StrReplaceAll(name, {{"-", " "}, {"_", " "}});
}

std::string List(const auto& names) {
  return absl::StrJoin(names, ", ",
                       [](std::string* out, const std::string& name) { *out += Words(name); });
}

// "take: card", without the actor, or the place where the player is anyway.
std::string StepInWords(const v1::StoryStep& step, const std::string& here) {
  Names names(step.arguments().begin(), step.arguments().end());
  if (!names.empty()) names.erase(std::ranges::find(names, step.actor()));
  std::erase(names, here);
  return Words(step.name()) + (names.empty() ? "" : ": " + List(names));
}

// "desk (closed)", "osk (keeper, has flint)": with the observed facts of which it is the subject.
std::string WithTraits(const std::string& thing, const v1::Observation& seen) {
  Names traits;
  for (const std::string& fact : seen.facts()) {
    Names words = absl::StrSplit(fact, absl::ByAnyChar("() "), absl::SkipEmpty());
    if (words.size() < 2 || words.size() > 3 || words[1] != thing) continue;
    if (words[0] == thing || words[0] == "player" || words[0] == "at") continue;
    const auto is_here = [&](const std::string& name) {
      return HasName(seen.things(), name) || HasName(seen.inventory(), name);
    };
    if (words.size() == 3 && !is_here(words[2])) continue;
    traits.push_back(words.size() == 2 ? words[0] : words[0] + " " + words[2]);
  }
  return Words(thing) + (traits.empty() ? "" : " (" + List(traits) + ")");
}

std::string ListWithTraits(const auto& things, const v1::Observation& seen) {
  std::string text;
  for (const std::string& thing : things)
    absl::StrAppend(&text, "  ", WithTraits(thing, seen), "\n");
  return text;
}

std::string Lower(const std::string& enumerator) {
  return Words(absl::AsciiStrToLower(enumerator));
}

std::string JsonList(const auto& items, auto text_of) {
  const auto append = [&](std::string* out, const auto& item) {
    *out += JsonString(text_of(item));
  };
  return "[" + absl::StrJoin(items, ",", append) + "]";
}

// These four say only what the player can know. `before` is where the turn was taken.
std::string DescribeSurroundings(const v1::Session& session) {
  const v1::Observation& seen = session.observation();
  std::string text = "You are " + Words(session.player());
  if (seen.location().empty()) {
    absl::StrAppend(&text, ". You can tell that:\n");
    for (const std::string& fact : seen.facts()) absl::StrAppend(&text, "  ", fact, "\n");
    return text;
  }
  absl::StrAppend(&text, ", at ", WithTraits(seen.location(), seen), ".");
  if (seen.things().empty()) return text + " Nothing else is here.\n";
  return text + " You see:\n" + ListWithTraits(seen.things(), seen);
}

std::string DescribeInventory(const v1::Session& session) {
  const v1::Observation& seen = session.observation();
  if (seen.inventory().empty()) return "You carry nothing.\n";
  return "You carry:\n" + ListWithTraits(seen.inventory(), seen);
}

std::string DescribeChoices(const v1::Session& session) {
  if (session.status() == v1::Session::GOAL_REACHED) return "The story has reached its end.\n";
  std::string text;
  if (session.status() == v1::Session::DEAD_END) {
    text = "The story is at a dead end. You may undo or restart.\n";
  }
  const std::string& here = session.observation().location();
  std::map<std::string, int> uses;
  for (const v1::StoryStep& action : session.actions()) ++uses[StepInWords(action, here)];
  int number = 0;
  for (const v1::StoryStep& action : session.actions()) {
    const bool is_ambiguous = uses[StepInWords(action, here)] > 1;
    absl::StrAppend(&text, "  ", ++number, ". ", StepInWords(action, is_ambiguous ? "" : here),
                    "\n");
  }
  return absl::StrCat(text, "  ", ++number, ". wait\n");
}

std::string DescribeTurn(const v1::Turn& turn, const v1::Session& before) {
  const std::string& here = before.observation().location();
  std::string text;
  if (turn.kind() == v1::Turn::WAIT) text = "Time passes.\n";
  if (turn.kind() == v1::Turn::ACT) {
    text = absl::StrCat(turn.failed() ? "You try to " : "You ", StepInWords(turn.action(), here),
                        turn.failed() ? ", and fail.\n" : ".\n");
  }
  for (const v1::StoryEvent& command : turn.commands()) {
    if (!command.observed()) continue;
    const v1::StoryStep& step = command.step();
    absl::StrAppend(&text, step.actor().empty() ? "" : "You see " + Words(step.actor()) + " ",
                    StepInWords(step, ""), ".\n");
  }
  return text;
}

std::string ReasonLine(const v1::StoryStep& step) {
  return step.has_reason() ? "    " + step.reason().text() + ".\n" : "";
}

// For the author: the plan, and how the turn was classed and mediated.
std::string DescribePlan(const v1::Session& session) {
  std::string text = session.plan().empty() ? "No step is planned.\n" : "";
  for (const v1::StoryStep& step : session.plan()) {
    absl::StrAppend(&text, "  ", step.text(), "\n", ReasonLine(step));
  }
  for (const v1::OpenFacts::Choice& choice : session.open_facts().choices()) {
    if (choice.possible_size() == 1) continue;
    absl::StrAppend(&text, "Assuming ", choice.assumed(), ", of ",
                    absl::StrJoin(choice.possible(), ", "), ".\n");
  }
  return text;
}

std::string ExplainTurn(const v1::Turn& turn) {
  std::string text;
  const auto add = [&](const char* before, const auto& items) {
    for (const std::string& item : items) absl::StrAppend(&text, before, item, "\n");
  };
  if (turn.has_action()) {
    absl::StrAppend(&text, turn.action().text(), " was ",
                    Lower(v1::StoryStep::Class_Name(turn.action().action_class())), ".\n");
  }
  if (turn.has_broken_link()) {
    const v1::Turn::BrokenLink& link = turn.broken_link();
    absl::StrAppend(&text, "  It broke ", link.condition(), ", which ",
                    link.step().empty() ? "the goal" : link.step(), " needs.\n");
  }
  for (const v1::Turn::Attempt& attempt : turn.attempts()) {
    absl::StrAppend(&text, "  ", attempt.policy(), ": ",
                    Lower(v1::Turn::Attempt::Result_Name(attempt.result())), "\n");
  }
  add("  Never happened: ", turn.revision().removed_events());
  add("  Happened unseen: ", turn.revision().added_events());
  add("  No longer works: ", turn.revision().removed_effects());
  if (turn.failed() && turn.has_outcome()) add("  Instead: ", Names{turn.outcome().step().text()});
  for (const v1::StoryEvent& command : turn.commands()) {
    add(command.observed() ? "  Then: " : "  Then, unseen: ", Names{command.step().text()});
    text += ReasonLine(command.step());
  }
  add("  Ruled out: ", turn.settlement().ruled_out());
  add("  Settled: ", turn.settlement().settled());
  return text.empty() ? "There was nothing to mediate.\n" : text;
}

constexpr char kHelp[] =
    "  NUMBER, or (action argument…)   do it\n"
    "  look, inventory, wait           or l, i, z\n"
    "  undo, restart, quit\n"
    "  save FILE, load FILE\n"
    "For the author:\n"
    "  plan                            the steps still intended, and why\n"
    "  why                             how the last turn was mediated\n"
    "  toggle (fact argument…)         flip a fact, and start again from there\n";

}  // namespace

std::string JsonLine(const v1::Session& session) {
  const auto itself = [](const std::string& text) { return text; };
  const auto text_of = [](const v1::StoryStep& step) { return step.text(); };
  std::string more = session.removed_effects().empty()
                         ? ""
                         : R"(,"removed_effects":)" + JsonList(session.removed_effects(), itself);
  if (std::ranges::any_of(session.plan(), &v1::StoryStep::has_reason)) {
    more += R"(,"reasons":)" + JsonList(session.plan(), [](const v1::StoryStep& step) {
              return step.reason().text();
            });
  }
  if (session.has_open_facts()) {
    const auto append = [&](std::string* out, const v1::OpenFacts::Choice& choice) {
      *out += JsonList(choice.possible(), itself);
    };
    more += R"(,"open":[)" + absl::StrJoin(session.open_facts().choices(), ",", append) + "]";
  }
  return absl::StrCat(R"({"status":)", JsonString(v1::Session::Status_Name(session.status())),
                      R"(,"state":)", JsonList(session.state(), itself),       //
                      R"(,"actions":)", JsonList(session.actions(), text_of),  //
                      R"(,"plan":)", JsonList(session.plan(), text_of),        //
                      R"(,"history":)", JsonList(session.history(), itself), more, "}\n");
}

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
  request.set_omit_history(true);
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
