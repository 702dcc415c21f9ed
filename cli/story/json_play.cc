#include "cli/story/json_play.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "common/status.h"
#include "platform/json/json.h"

namespace diorama::cli {
namespace {

std::string JsonList(const auto& items, auto text_of) {
  const auto append = [&](std::string* out, const auto& item) {
    *out += JsonString(text_of(item));
  };
  return "[" + absl::StrJoin(items, ",", append) + "]";
}

// Revision and settling change what has happened. Any other turn only adds to it.
bool RewritesHistory(const v1::Turn& turn) {
  return turn.has_revision() ||
         std::ranges::any_of(turn.attempts(), [](const v1::Turn::Attempt& attempt) {
           return attempt.policy() == "settle" && attempt.result() == v1::Turn::Attempt::SUCCEEDED;
         });
}

}  // namespace

JsonPlay::JsonPlay(const mediator::Handler& handler, v1::Session session)
    : handler_(handler), session_(std::move(session)) {
  for (const std::string& step : session_.history()) Record(step);
}

void JsonPlay::Record(const std::string& step) {
  absl::StrAppend(&history_, history_.empty() ? "" : ",", JsonString(step));
}

absl::Status JsonPlay::Act(const std::string& action, std::ostream& notes) {
  v1::ActRequest request;
  request.set_id(session_.id());
  request.set_action(action);
  request.set_omit_history(true);
  ASSIGN_OR_RETURN(v1::TurnReply reply, handler_.Act(request));
  if (reply.has_answer()) return absl::FailedPreconditionError(reply.answer().text());
  const v1::Turn& turn = reply.turn();
  for (const v1::Turn::Attempt& attempt : turn.attempts()) {
    if (attempt.result() == v1::Turn::Attempt::OUT_OF_BUDGET)
      notes << action << ": " << attempt.policy() << " ran out of budget\n";
  }
  if (RewritesHistory(turn)) {
    v1::SessionName name;
    name.set_id(session_.id());
    ASSIGN_OR_RETURN(session_, handler_.GetSession(name));
    history_.clear();
    for (const std::string& step : session_.history()) Record(step);
    return absl::OkStatus();
  }
  session_ = std::move(*reply.mutable_session());
  if (turn.has_outcome()) Record(turn.outcome().step().text());
  for (const v1::StoryEvent& command : turn.commands()) Record(command.step().text());
  return absl::OkStatus();
}

void JsonPlay::Print(std::ostream& out) const {
  const auto itself = [](const std::string& text) { return text; };
  const auto text_of = [](const v1::StoryStep& step) { return step.text(); };
  out << R"({"status":)" << JsonString(v1::Session::Status_Name(session_.status()))
      << R"(,"state":)" << JsonList(session_.state(), itself)       //
      << R"(,"actions":)" << JsonList(session_.actions(), text_of)  //
      << R"(,"plan":)" << JsonList(session_.plan(), text_of)        //
      << R"(,"history":[)" << history_ << "]";
  if (!session_.removed_effects().empty())
    out << R"(,"removed_effects":)" << JsonList(session_.removed_effects(), itself);
  if (std::ranges::any_of(session_.plan(), &v1::StoryStep::has_reason)) {
    const auto reason_of = [](const v1::StoryStep& step) { return step.reason().text(); };
    out << R"(,"reasons":)" << JsonList(session_.plan(), reason_of);
  }
  if (session_.has_open_facts()) {
    const auto append = [&](std::string* list, const v1::OpenFacts::Choice& choice) {
      *list += JsonList(choice.possible(), itself);
    };
    out << R"(,"open":[)" << absl::StrJoin(session_.open_facts().choices(), ",", append) << "]";
  }
  out << "}\n";
}

}  // namespace diorama::cli
