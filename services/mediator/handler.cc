#include "services/mediator/handler.h"

#include <algorithm>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status.h"
#include "common/text_length.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/random_id.h"
#include "platform/telemetry/metrics.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/sessions/foresight.h"
#include "services/mediator/sessions/record.h"
#include "services/mediator/sessions/session_store.h"
#include "services/mediator/sessions/story_cache.h"
#include "services/mediator/telling/narrator.h"

namespace diorama::mediator {
namespace {

constexpr size_t kMaxStepBytes = 4096;
constexpr size_t kMaxKeyBytes = 256;
// Each race is won by someone, so only a crowd on one session comes to the end of these.
constexpr int kMaxRaces = 64;

constexpr Counter kAttempts{"diorama_mediation_attempts_total",
                            "Policies tried on exceptional actions, by policy and result."};

// A stored session, brought to its present.
struct OpenSession {
  StoredSession stored;
  std::shared_ptr<const ParsedStory> story;
  mediation::Moment now;
  bool shows_history = true;
};

v1::Session SessionMessage(const OpenSession& session) {
  v1::Session message = ToMessage(session.now, session.shows_history);
  message.set_id(session.stored.id);
  message.set_version(session.stored.version);
  message.set_undoable(session.stored.record.moments_size() - 1);
  if (session.story->script == nullptr) return message;
  const telling::Narrator narrator(*session.story->script, session.now);
  *message.mutable_view() = narrator.View();
  if (session.story->is_player_only) narrator.Conceal(message);
  return message;
}

// As it is kept and shown.
v1::Turn TurnMessage(const OpenSession& session, const mediation::Turn& turn, v1::Turn::Kind kind) {
  v1::Turn message = ToMessage(turn, kind);
  if (session.story->script != nullptr)
    telling::Narrator(*session.story->script, turn.next).Tell(turn, message);
  if (session.story->is_player_only) telling::Conceal(message);
  return message;
}

absl::Status CheckIsAuthors(const OpenSession& session, const char* method) {
  if (!session.story->is_player_only) return absl::OkStatus();
  return absl::FailedPreconditionError(absl::StrCat(
      method, " would give the story away; make the session without settings.player_only"));
}

// Nothing unless `step` is a choice that was offered only to keep a secret.
std::optional<v1::Answer> RefuseWrongGuess(const OpenSession& session, const pddl::Step& step) {
  const telling::Script* script = session.story->script.get();
  if (script == nullptr || script->telltales().empty()) return std::nullopt;
  const telling::Narrator narrator(*script, session.now);
  if (std::ranges::count(narrator.WrongGuesses(), step) == 0) return std::nullopt;
  v1::Answer answer;
  answer.set_text(narrator.Refusal(step));
  return answer;
}

// The player's action, as the mediator is to take it.
absl::StatusOr<mediation::Turn> TakeTurn(const OpenSession& session, const pddl::Step& step,
                                         mediation::Mediator& mediator) {
  const mediation::Moment& now = session.now;
  std::optional<telling::Narrator> narrator;
  if (session.story->script != nullptr) narrator.emplace(*session.story->script, now);
  const v1::Campaign::Passage* ending = narrator ? narrator->here().Ending() : nullptr;
  if (ending != nullptr && ending->lost())
    return absl::FailedPreconditionError("the story is lost; undo or restart");
  if (step == pddl::Step{"wait"} && now.status() != mediation::Status::kGoalReached)
    return mediator.Act(now, mediation::kNoAction);
  const absl::StatusOr<mediation::ActionId> action = mediation::FindChoice(now, step);
  if (!action.ok() && session.story->is_player_only)
    return absl::FailedPreconditionError(
        "the player cannot do that now; use one of the session's actions");
  RETURN_IF_ERROR(action.status());
  if (!narrator || !narrator->WouldLose(*action)) return mediator.Act(now, *action);
  // A defeat is the author's own ending, so there is no plan to save.
  mediation::Moment unplanned = now;
  unplanned.plan.clear();
  unplanned.hopes.clear();
  return mediator.Act(unplanned, *action);
}

constexpr std::chrono::milliseconds kWatchPause{50};
constexpr int kMaxToggles = 1000;

template <typename Request>
Idempotency IdempotencyOf(const char* method, const Request& request) {
  if (request.idempotency_key().empty()) return {};
  return {request.idempotency_key(), ContentHash(method + request.SerializeAsString())};
}

// Whether the two histories have the same first `entries`.
bool StartAlike(const mediation::Moment& a, const mediation::Moment& b, int entries) {
  return entries == 0 ||
         (a.system == b.system && std::ssize(b.history) >= entries &&
          std::equal(a.history.begin(), a.history.begin() + entries, b.history.begin()));
}

v1::Turn Advance(OpenSession& session, mediation::Turn turn, v1::Turn::Kind kind) {
  if (session.story->script != nullptr && !turn.next.others.empty()) {
    turn.next.others =
        telling::Narrator(*session.story->script, turn.next).OthersToldAlike(session.now, turn);
  }
  v1::Turn message = TurnMessage(session, turn, kind);
  StoredSession& stored = session.stored;
  if (!StartAlike(session.now, turn.next, stored.early.length)) Rejoin(stored.record, stored.early);
  Push(stored.record, stored.early.length, turn.next);
  session.now = std::move(turn.next);
  return message;
}

}  // namespace

// Takes each change of a session from the store, through the mediator and back, once. Thread-safe.
class Sessions {
 public:
  // Changes the record and the present of a session, and says how. It runs again if it lost a race.
  using Edit = std::function<absl::StatusOr<v1::Turn>(OpenSession&)>;

  Sessions(std::shared_ptr<Store> keys, const std::filesystem::path& data)
      : store(std::move(keys)), stories(data) {}

  // Stores a session that has a story, a record and a present, with `turn` as its first.
  absl::StatusOr<v1::TurnReply> Create(OpenSession session, v1::Turn turn,
                                       const Idempotency& idempotency) {
    RETURN_IF_ERROR(CheckLength("idempotency_key", idempotency.key, kMaxKeyBytes));
    session.stored.id = idempotency.key.empty() ? RandomId() : ContentHash(idempotency.fingerprint);
    ASSIGN_OR_RETURN(const bool is_new, store.Write(session.stored, *session.story, turn, {}));
    if (!is_new) {
      ASSIGN_OR_RETURN(session, Open(session.stored.id));
    }
    ASSIGN_OR_RETURN(v1::TurnReply reply,
                     is_new ? ReplyToNew(session, std::move(turn)) : ReplyAgain(session, 1));
    if (!session.story->is_player_only)
      reply.mutable_warnings()->Add(session.story->warnings.begin(), session.story->warnings.end());
    return reply;
  }

  absl::StatusOr<OpenSession> Open(const std::string& id, const Idempotency& idempotency = {}) {
    OpenSession session;
    ASSIGN_OR_RETURN(session.stored, store.Read(id, idempotency));
    session.story = stories.Find(session.stored.story_hash);
    if (session.story == nullptr) {
      ASSIGN_OR_RETURN(std::string bytes, store.ReadStory(session.stored));
      ASSIGN_OR_RETURN(session.story, stories.Open(std::move(bytes)));
    }
    ASSIGN_OR_RETURN(session.now, Present(session.stored.record, session.stored.early,
                                          session.story->story, mediator.systems(), &presents));
    return session;
  }

  absl::StatusOr<v1::TurnReply> Change(const char* method, const auto& request, const Edit& edit) {
    const Idempotency idempotency = IdempotencyOf(method, request);
    RETURN_IF_ERROR(CheckLength("idempotency_key", idempotency.key, kMaxKeyBytes));
    const auto pause = foresight.Pause();
    for (int race = 0; race < kMaxRaces; ++race) {
      ASSIGN_OR_RETURN(OpenSession session, Open(request.id(), idempotency));
      if (session.stored.made_as) return ReplyAgain(session, *session.stored.made_as);
      if (request.if_version() != 0 && request.if_version() != session.stored.version) {
        return absl::AbortedError(absl::StrCat("the session is at version ", session.stored.version,
                                               ", not ", request.if_version(), "; get it again"));
      }
      ASSIGN_OR_RETURN(v1::Turn turn, edit(session));
      ASSIGN_OR_RETURN(const bool won,
                       store.Write(session.stored, *session.story, turn, idempotency));
      if (won) return ReplyToNew(session, std::move(turn));
    }
    return absl::AbortedError("too many changes race for this session; get it again");
  }

  SessionStore store;
  StoryCache stories;
  PresentCache presents;
  mediation::Mediator mediator;
  Foresight foresight{mediator};
  bool looks_ahead = true;

 private:
  // The answer to a change that was made before, as `version`.
  absl::StatusOr<v1::TurnReply> ReplyAgain(const OpenSession& session, int version) const {
    ASSIGN_OR_RETURN(const v1::ListTurnsReply kept,
                     store.TurnsAfter(session.stored.id, version - 1));
    v1::TurnReply reply;
    if (!kept.turns().empty() && kept.turns(0).version() == version) {
      *reply.mutable_turn() = kept.turns(0);
    }
    reply.mutable_turn()->set_version(version);
    *reply.mutable_session() = SessionMessage(session);
    return reply;
  }

  v1::TurnReply ReplyToNew(const OpenSession& session, v1::Turn turn) {
    if (turn.action().action_class() == v1::StoryStep::EXCEPTIONAL) {
      for (const v1::Turn::Attempt& attempt : turn.attempts()) {
        const std::string& result = v1::Turn::Attempt::Result_Name(attempt.result());
        kAttempts.Add({{"policy", attempt.policy()}, {"result", absl::AsciiStrToLower(result)}});
      }
    }
    presents.Keep(session.stored.record, session.stored.early, session.now);
    if (looks_ahead) foresight.Consider(session.stored.id, session.now);
    v1::TurnReply reply;
    *reply.mutable_turn() = std::move(turn);
    *reply.mutable_session() = SessionMessage(session);
    return reply;
  }
};

Handler::Handler(std::shared_ptr<Store> store, bool looks_ahead, const std::filesystem::path& data)
    : sessions_(std::make_unique<Sessions>(std::move(store), data)) {
  sessions_->looks_ahead = looks_ahead;
}

Handler::~Handler() = default;

absl::StatusOr<v1::TurnReply> Handler::CreateSession(
    const v1::CreateSessionRequest& request) const {
  const auto pause = sessions_->foresight.Pause();
  OpenSession session;
  ASSIGN_OR_RETURN(session.story, sessions_->stories.Open(request.story(), request.settings()));
  ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator.Begin(session.story->story));
  v1::Turn turn = Advance(session, std::move(first), v1::Turn::START);
  return sessions_->Create(std::move(session), std::move(turn), IdempotencyOf("create", request));
}

absl::StatusOr<v1::Session> Handler::GetSession(const v1::SessionName& request) const {
  ASSIGN_OR_RETURN(const OpenSession session, sessions_->Open(request.id()));
  return SessionMessage(session);
}

absl::StatusOr<v1::DeleteSessionReply> Handler::DeleteSession(
    const v1::SessionName& request) const {
  RETURN_IF_ERROR(sessions_->store.Delete(request.id()));
  return v1::DeleteSessionReply();
}

absl::StatusOr<v1::TurnReply> Handler::Act(const v1::ActRequest& request) const {
  RETURN_IF_ERROR(CheckLength("action", request.action(), kMaxStepBytes));
  RETURN_IF_ERROR(CheckLength("words", request.words(), kMaxStepBytes));
  pddl::Step step;
  if (!request.has_words()) {
    ASSIGN_OR_RETURN(step, pddl::ReadStep(request.action()));
  }
  std::optional<v1::TurnReply> answered;
  const auto answer = [&](const OpenSession& session, v1::Answer words) {
    *answered.emplace().mutable_answer() = std::move(words);
    *answered->mutable_session() = SessionMessage(session);
    return absl::CancelledError();  // Nothing is to be stored.
  };
  const auto act = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    const mediation::Moment& now = session.now;
    session.shows_history = !request.omit_history();
    if (now.history.size() >= kMaxHistory) {
      return absl::FailedPreconditionError(absl::StrCat(
          "the history has reached its limit of ", kMaxHistory, " events; restart, or toggle"));
    }
    if (request.has_words()) {
      if (session.story->script == nullptr)
        return absl::FailedPreconditionError(
            "words: this story is not told; make the session with settings.staging, or give an "
            "action");
      telling::Meaning meaning =
          telling::Interpret(request.words(), request.it(), {*session.story->script, now});
      if (!meaning.action) return answer(session, std::move(meaning.answer));
      step = *meaning.action == mediation::kNoAction
                 ? pddl::Step{"wait"}
                 : planner::ToStep(now.system->task(), *meaning.action);
    } else if (std::optional<v1::Answer> refusal = RefuseWrongGuess(session, step)) {
      return answer(session, *std::move(refusal));
    }
    ASSIGN_OR_RETURN(mediation::Turn turn, TakeTurn(session, step, sessions_->mediator));
    const v1::Turn::Kind kind =
        turn.action == mediation::kNoAction ? v1::Turn::WAIT : v1::Turn::ACT;
    return Advance(session, std::move(turn), kind);
  };
  absl::StatusOr<v1::TurnReply> reply = sessions_->Change("act", request, act);
  if (answered) return *std::move(answered);
  return reply;
}

absl::StatusOr<v1::TurnReply> Handler::Toggle(const v1::ToggleRequest& request) const {
  if (request.facts().empty() || request.facts_size() > kMaxToggles) {
    return absl::InvalidArgumentError(absl::StrCat("facts: give 1 to ", kMaxToggles, " facts"));
  }
  std::vector<pddl::Atom> facts;
  for (const std::string& text : request.facts()) {
    RETURN_IF_ERROR(CheckLength("facts", text, kMaxStepBytes));
    ASSIGN_OR_RETURN(facts.emplace_back(), pddl::ReadAtom(text));
  }
  const auto toggle = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    RETURN_IF_ERROR(CheckIsAuthors(session, "Toggle"));
    ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator.Toggle(session.now, facts));
    v1::Turn turn = Advance(session, std::move(first), v1::Turn::TOGGLE);
    for (const pddl::Atom& fact : facts) turn.add_toggled(pddl::ToText(fact));
    return turn;
  };
  return sessions_->Change("toggle", request, toggle);
}

absl::StatusOr<v1::TurnReply> Handler::Undo(const v1::SessionChange& request) const {
  const auto undo = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    v1::SavedSession& record = session.stored.record;
    if (record.moments_size() == 1)
      return absl::FailedPreconditionError("there is nothing to undo");
    Pop(record);
    ASSIGN_OR_RETURN(session.now, Present(record, session.stored.early, session.story->story,
                                          sessions_->mediator.systems()));
    return TurnMessage(session, {.next = session.now}, v1::Turn::UNDO);
  };
  return sessions_->Change("undo", request, undo);
}

absl::StatusOr<v1::TurnReply> Handler::Restart(const v1::SessionChange& request) const {
  const auto restart = [&](OpenSession& session) -> absl::StatusOr<v1::Turn> {
    ASSIGN_OR_RETURN(mediation::Turn first, sessions_->mediator.Begin(session.story->story));
    return Advance(session, std::move(first), v1::Turn::RESTART);
  };
  return sessions_->Change("restart", request, restart);
}

absl::StatusOr<v1::ListTurnsReply> Handler::ListTurns(const v1::TurnsRequest& request) const {
  return sessions_->store.TurnsAfter(request.id(), request.after_version());
}

absl::Status Handler::WatchSession(const v1::TurnsRequest& request, const Call& call,
                                   const Sink<v1::Turn>& sink) const {
  int version = request.after_version();
  for (bool is_first = true;; is_first = false) {
    const auto page = sessions_->store.TurnsAfter(request.id(), version);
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
  RETURN_IF_ERROR(CheckIsAuthors(session, "SaveSession"));
  Rejoin(session.stored.record, session.stored.early);
  v1::SavedSession saved = std::move(session.stored.record);
  saved.MergeFromString(session.story->bytes);
  return saved;
}

absl::StatusOr<v1::TurnReply> Handler::LoadSession(const v1::LoadSessionRequest& request,
                                                   const Call& call) const {
  const auto pause = sessions_->foresight.Pause();
  const v1::SavedSession& saved = request.saved();
  RETURN_IF_ERROR(CheckShape(saved));
  OpenSession session;
  ASSIGN_OR_RETURN(session.story, sessions_->stories.Open(saved.story(), saved.settings()));
  const auto& story = session.story->story;
  // A start is made of toggles, and of what effects did before them: nothing else names an object.
  for (const v1::SavedSession::Start& start : saved.starts()) {
    for (const std::string& text : start.facts()) {
      ASSIGN_OR_RETURN(const pddl::Atom fact, pddl::ReadAtom(text));
      RETURN_IF_ERROR(mediation::CheckToggle(*story, fact));
    }
  }

  v1::SavedSession& record = session.stored.record = saved;
  record.clear_story();
  record.clear_settings();
  mediation::SystemCache& systems = sessions_->mediator.systems();
  ASSIGN_OR_RETURN(session.now, Present(record, {}, story, systems));
  for (v1::SavedSession past = record; past.moments_size() > 1;) {
    RETURN_IF_ERROR(call.Check());
    Pop(past);
    RETURN_IF_ERROR(Present(past, {}, story, systems).status());
  }
  v1::Turn turn = TurnMessage(session, {.next = session.now}, v1::Turn::START);
  return sessions_->Create(std::move(session), std::move(turn), IdempotencyOf("load", request));
}

}  // namespace diorama::mediator
