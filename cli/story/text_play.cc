#include "cli/story/text_play.h"

#include <algorithm>
#include <filesystem>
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

std::string Lower(const std::string& enumerator) {
  return Words(absl::AsciiStrToLower(enumerator));
}

// `text` broken between words into lines that a terminal holds.
std::string Wrapped(const std::string& text) {
  constexpr size_t kColumns = 79;
  std::string lines;
  for (const absl::string_view paragraph : absl::StrSplit(text, '\n')) {
    size_t column = 0;
    for (const std::string& word : SplitWords(paragraph)) {
      const bool fits = column + 1 + word.size() <= kColumns;
      absl::StrAppend(&lines, column == 0 ? "" : fits ? " " : "\n", word);
      column = (column == 0 || !fits ? 0 : column + 1) + word.size();
    }
    lines += '\n';
  }
  return text.empty() ? "" : lines;
}

// What the numbers stand for: the choices, and then waiting, and then the minor choices.
std::vector<v1::PlayerView::Choice> NumberedChoices(const v1::PlayerView& view) {
  std::vector<v1::PlayerView::Choice> choices(view.choices().begin(), view.choices().end());
  v1::PlayerView::Choice wait;
  wait.set_action("wait");
  wait.set_text("Wait");
  choices.insert(std::ranges::find_if(choices, &v1::PlayerView::Choice::minor), wait);
  return choices;
}

std::string DescribePlace(const v1::PlayerView& view) {
  return Wrapped(absl::AsciiStrToUpper(view.place())) + Wrapped(view.description());
}

std::string DescribeChoices(const v1::Session& session, bool with_minor) {
  const v1::PlayerView& view = session.view();
  if (view.has_ending()) {
    return absl::StrCat("*** ", view.ending().title(), " ***\n", Wrapped(view.ending().text()),
                        view.ending().lost() ? "You have lost. You may undo or restart.\n"
                                             : "The story has reached its end.\n");
  }
  std::string text = session.status() == v1::Session::DEAD_END
                         ? "The story is at a dead end. You may undo or restart.\n"
                         : "";
  for (int number = 0; const v1::PlayerView::Choice& choice : NumberedChoices(view)) {
    if (with_minor || !choice.minor())
      absl::StrAppend(&text, "  ", ++number, ". ", choice.text(), "\n");
  }
  return text;
}

std::string DescribeTurn(const v1::Telling& telling) {
  std::string others;
  for (const std::string& text : telling.commands())
    absl::StrAppend(&others, text.empty() ? "" : text + " ");
  return Wrapped(telling.outcome()) + Wrapped(others) +
         Wrapped(absl::StrJoin(telling.announcements(), "\n"));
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

bool HasAction(const v1::Session& session, const std::string& verb) {
  return std::ranges::any_of(
      session.actions(), [&](const v1::StoryStep& step) { return step.name().starts_with(verb); });
}

constexpr char kHelp[] =
    "  take the key, n, give it to Ann say what you do, or type its number\n"
    "  examine THING, talk to PERSON   x for short; ask PERSON about THING\n"
    "  look, inventory, wait           or l, i, z\n"
    "  actions, goal, notes            all that you can do, are to do, have learnt\n"
    "  undo, restart, quit\n"
    "  save FILE, load FILE\n"
    "For the author:\n"
    "  (action argument…)              do it, by its name in the PDDL\n"
    "  plan                            the steps still intended, and why\n"
    "  why                             how the last turn was mediated\n"
    "  toggle (fact argument…)         flip a fact, and start again from there\n";

}  // namespace

std::string TextPlay::Opening() const {
  const std::string told = DescribeTurn(last_.turn().telling());
  return told + (told.empty() ? "" : "\n") + Look();
}

std::string TextPlay::Look() const {
  return DescribePlace(last_.session().view()) + Objective() +
         DescribeChoices(last_.session(), false);
}

std::string TextPlay::Objective() const {
  const std::string& objective = last_.session().view().objective();
  return objective.empty() ? "" : Wrapped("[" + objective + "]");
}

absl::StatusOr<std::string> TextPlay::Answer(const std::string& line) {
  const std::pair<std::string, std::string> parts = absl::StrSplit(line, absl::MaxSplits(' ', 1));
  const std::string word = absl::AsciiStrToLower(parts.first);
  const std::string rest(absl::StripAsciiWhitespace(parts.second));
  v1::SessionChange change;
  change.set_id(last_.session().id());

  // A story may have a gun to load, or a life to save.
  if ((word == "save" || word == "load") &&
      (rest.find('.') != std::string::npos || !HasAction(last_.session(), word))) {
    if (rest.empty())
      return absl::InvalidArgumentError("name a file, as in: " + word + " game.json");
    return word == "save" ? Save(rest) : Load(rest);
  }
  if (word == "toggle" && (rest.starts_with('(') || !HasAction(last_.session(), word))) {
    v1::ToggleRequest request;
    request.set_id(change.id());
    request.add_facts(rest);
    return Tell(handler_.Toggle(request));
  }
  if (!rest.empty()) return Act(line);
  if (word == "look" || word == "l") return Look();
  const v1::PlayerView& view = last_.session().view();
  if (word == "actions") return DescribeChoices(last_.session(), /*with_minor=*/true);
  if (word == "goal" || word == "objective" || word == "hint") return Objective();
  if (word == "notes")
    return view.learnt().empty() ? "You have learnt nothing yet.\n"
                                 : Wrapped(absl::StrJoin(view.learnt(), "\n"));
  if (word == "help" || word == "?") return kHelp;
  if (word == "plan") return DescribePlan(last_.session());
  if (word == "why") return ExplainTurn(last_.turn());
  if (word == "undo") return Tell(handler_.Undo(change));
  if (word == "restart") return Tell(handler_.Restart(change));
  return Act(line);
}

absl::StatusOr<std::string> TextPlay::Act(const std::string& line) {
  const v1::Session& session = last_.session();
  v1::ActRequest request;
  request.set_id(session.id());
  request.set_omit_history(true);
  const std::string bracketed = "(" + absl::AsciiStrToLower(line) + ")";
  if (int number = 0; absl::SimpleAtoi(line, &number)) {
    const std::vector<v1::PlayerView::Choice> choices = NumberedChoices(session.view());
    if (number < 1 || number > std::ssize(choices))
      return Invalid("choose a number from 1 to ", choices.size());
    request.set_action(choices[number - 1].action());
  } else if (line.starts_with('(') ||
             std::ranges::count(session.actions(), bracketed, &v1::StoryStep::text) > 0) {
    request.set_action(line);
  } else {
    request.set_words(line);
    request.set_it(it_);
  }
  ASSIGN_OR_RETURN(v1::TurnReply reply, handler_.Act(request));
  if (!reply.has_answer()) return Tell(std::move(reply));
  if (!reply.answer().it().empty()) it_ = reply.answer().it();
  return Wrapped(reply.answer().text());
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
  // A game that was saved without prose gets the default.
  request.mutable_saved()->mutable_settings()->mutable_staging();
  return Tell(handler_.LoadSession(request, {}));
}

absl::StatusOr<std::string> TextPlay::Tell(absl::StatusOr<v1::TurnReply> reply) {
  RETURN_IF_ERROR(reply.status());
  const v1::PlayerView before = last_.session().view();
  last_ = *std::move(reply);
  it_.clear();
  const v1::PlayerView& view = last_.session().view();
  const std::string happened = DescribeTurn(last_.turn().telling()) + "\n";
  const bool goes_on =
      last_.turn().kind() == v1::Turn::ACT || last_.turn().kind() == v1::Turn::WAIT;
  if (!goes_on) return happened + Look();
  return happened + (view.place() == before.place() ? "" : DescribePlace(view)) +
         (view.objective() == before.objective() ? "" : Objective()) +
         DescribeChoices(last_.session(), false);
}

}  // namespace diorama::cli
