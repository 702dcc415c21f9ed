#include "services/mediator/handler.h"

#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "services/mediator/sessions/messages.h"
#include "services/mediator/sessions/record.h"
#include "services/mediator/sessions/sessions.h"

namespace diorama::mediator {
namespace {

constexpr std::chrono::milliseconds kWatchPause{50};
constexpr int kMaxToggles = 1000;
constexpr size_t kMaxStepBytes = 4096;

template <typename Request>
Once OnceFor(const char* method, const Request& request) {
  if (request.idempotency_key().empty()) return {};
  return {request.idempotency_key(), ContentHash(method + request.SerializeAsString())};
}

v1::Turn Advance(OpenSession& session, mediation::Turn turn, v1::Turn::Kind kind) {
  v1::Turn message = ToMessage(turn, kind);
  Push(session.stored.record, turn.next);
  session.now = std::move(turn.next);
  return message;
}

absl::Status CheckLength(const std::string& text, const char* field) {
  if (text.size() <= kMaxStepBytes) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat(field, ": it may have at most ", kMaxStepBytes, " bytes"));
}

// A start is made of toggles, and of what effects did before them: nothing else names an object.
absl::Status CheckStarts(const v1::SavedSession& saved, const mediation::Story& story) {
  for (const v1::SavedSession::Start& start : saved.starts()) {
    for (const std::string& text : start.facts()) {
      ASSIGN_OR_RETURN(const pddl::Atom fact, pddl::ReadAtom(text));
      RETURN_IF_ERROR(mediation::CheckToggle(story, fact));
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::unique_ptr<Handler>> Handler::Open(const Environment& environment) {
  return std::make_unique<Handler>(environment.store);
}

Handler::Handler(std::shared_ptr<Store> store)
    : sessions_(std::make_unique<Sessions>(std::move(store))) {}

Handler::~Handler() = default;

absl::StatusOr<v1::TurnReply> Handler::CreateSession(
    const v1::CreateSessionRequest& request) const {
  const auto pause = sessions_->foresight().Pause();
  OpenSession session;
  ASSIGN_OR_RETURN(session.story, sessions_->shelf().Open(request.story(), request.settings()));
  ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator().Begin(session.story->story));
  v1::Turn turn = Advance(session, std::move(first), v1::Turn::START);
  return sessions_->Create(std::move(session), std::move(turn), OnceFor("create", request));
}

absl::StatusOr<v1::Session> Handler::GetSession(const v1::SessionName& request) const {
  ASSIGN_OR_RETURN(const OpenSession session, sessions_->Open(request.id()));
  return ToMessage(session);
}

absl::StatusOr<v1::DeleteSessionReply> Handler::DeleteSession(
    const v1::SessionName& request) const {
  RETURN_IF_ERROR(sessions_->book().Delete(request.id()));
  return v1::DeleteSessionReply();
}

absl::StatusOr<v1::TurnReply> Handler::Act(const v1::ActRequest& request) const {
  RETURN_IF_ERROR(CheckLength(request.action(), "action"));
  ASSIGN_OR_RETURN(const pddl::Step step, pddl::ReadStep(request.action()));
  const auto act = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    const mediation::Moment& now = session.now;
    if (now.history.size() >= kMaxHistory) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the history has reached its limit of ", kMaxHistory, " events; restart, or toggle"));
    }
    if (step == pddl::Step{"wait"} && now.status() != mediation::Status::kGoalReached) {
      return Advance(session, sessions_->mediator().Act(now, mediation::kNoAction), v1::Turn::WAIT);
    }
    ASSIGN_OR_RETURN(const mediation::ActionId action, mediation::FindChoice(now, step));
    return Advance(session, sessions_->mediator().Act(now, action), v1::Turn::ACT);
  };
  return sessions_->Change(request.id(), request.if_version(), OnceFor("act", request), act);
}

absl::StatusOr<v1::TurnReply> Handler::Toggle(const v1::ToggleRequest& request) const {
  if (request.facts().empty() || request.facts_size() > kMaxToggles) {
    return absl::InvalidArgumentError(absl::StrCat("facts: give 1 to ", kMaxToggles, " facts"));
  }
  std::vector<pddl::Atom> facts;
  for (const std::string& text : request.facts()) {
    RETURN_IF_ERROR(CheckLength(text, "facts"));
    ASSIGN_OR_RETURN(facts.emplace_back(), pddl::ReadAtom(text));
  }
  const auto toggle = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator().Toggle(session.now, facts));
    v1::Turn turn = Advance(session, std::move(first), v1::Turn::TOGGLE);
    for (const pddl::Atom& fact : facts) turn.add_toggled(pddl::ToText(fact));
    return turn;
  };
  return sessions_->Change(request.id(), request.if_version(), OnceFor("toggle", request), toggle);
}

absl::StatusOr<v1::TurnReply> Handler::Undo(const v1::SessionChange& request) const {
  const auto undo = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    v1::SavedSession& record = session.stored.record;
    if (record.moments_size() == 1)
      return absl::FailedPreconditionError("there is nothing to undo");
    Pop(record);
    ASSIGN_OR_RETURN(session.now,
                     Present(record, session.story->story, sessions_->mediator().systems()));
    return ToMessage({.next = session.now}, v1::Turn::UNDO);
  };
  return sessions_->Change(request.id(), request.if_version(), OnceFor("undo", request), undo);
}

absl::StatusOr<v1::TurnReply> Handler::Restart(const v1::SessionChange& request) const {
  const auto restart = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator().Begin(session.story->story));
    return Advance(session, std::move(first), v1::Turn::RESTART);
  };
  return sessions_->Change(request.id(), request.if_version(), OnceFor("restart", request),
                           restart);
}

absl::StatusOr<v1::ListTurnsReply> Handler::ListTurns(const v1::TurnsRequest& request) const {
  return sessions_->book().TurnsAfter(request.id(), request.after_version());
}

absl::Status Handler::WatchSession(const v1::TurnsRequest& request, const Call& call,
                                   const Sink<v1::Turn>& sink) const {
  int version = request.after_version();
  for (bool is_first = true;; is_first = false) {
    const auto page = sessions_->book().TurnsAfter(request.id(), version);
    if (!is_first && absl::IsNotFound(page.status())) return absl::OkStatus();
    RETURN_IF_ERROR(page.status());
    for (const v1::Turn& turn : page->turns()) {
      if (!sink(turn)) return absl::OkStatus();
      version = turn.version();
    }
    if (page->turns().empty()) version = std::max(version, page->version());
    RETURN_IF_ERROR(version < page->version() ? call.Check() : call.Sleep(kWatchPause));
  }
}

absl::StatusOr<v1::SavedSession> Handler::SaveSession(const v1::SessionName& request) const {
  ASSIGN_OR_RETURN(OpenSession session, sessions_->Open(request.id()));
  v1::SavedSession saved = std::move(session.stored.record);
  saved.MergeFromString(session.story->bytes);
  return saved;
}

absl::StatusOr<v1::TurnReply> Handler::LoadSession(const v1::LoadSessionRequest& request,
                                                   const Call& call) const {
  const auto pause = sessions_->foresight().Pause();
  const v1::SavedSession& saved = request.saved();
  RETURN_IF_ERROR(CheckShape(saved));
  OpenSession session;
  ASSIGN_OR_RETURN(session.story, sessions_->shelf().Open(saved.story(), saved.settings()));
  const auto& story = session.story->story;
  RETURN_IF_ERROR(CheckStarts(saved, *story));

  v1::SavedSession& record = session.stored.record = saved;
  record.clear_story();
  record.clear_settings();
  mediation::SystemCache& systems = sessions_->mediator().systems();
  ASSIGN_OR_RETURN(session.now, Present(record, story, systems));
  for (v1::SavedSession past = record; past.moments_size() > 1;) {
    RETURN_IF_ERROR(call.Check());
    Pop(past);
    RETURN_IF_ERROR(Present(past, story, systems).status());
  }
  v1::Turn turn = ToMessage({.next = session.now}, v1::Turn::START);
  return sessions_->Create(std::move(session), std::move(turn), OnceFor("load", request));
}

}  // namespace diorama::mediator
