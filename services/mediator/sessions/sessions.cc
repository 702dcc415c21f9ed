#include "services/mediator/sessions/sessions.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "common/status_macros.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/random_id.h"
#include "platform/telemetry/metrics.h"
#include "services/mediator/sessions/messages.h"
#include "services/mediator/sessions/record.h"

namespace diorama::mediator {
namespace {

constexpr size_t kMaxKeyBytes = 256;
// Each race is won by someone, so only a crowd on one session comes to the end of these.
constexpr int kMaxRaces = 64;

constexpr Counter kAttempts{"diorama_mediation_attempts_total",
                            "Policies tried on exceptional actions, by policy and result."};

absl::Status CheckKey(const Once& once) {
  if (once.key.size() <= kMaxKeyBytes) return absl::OkStatus();
  return absl::InvalidArgumentError(
      absl::StrCat("idempotency_key: it may have at most ", kMaxKeyBytes, " bytes"));
}

std::string NewId(const Once& once) {
  if (!once.key.empty()) return ContentHash(once.fingerprint);
  return RandomId();
}

}  // namespace

v1::Session ToMessage(const OpenSession& session) {
  v1::Session message = ToMessage(session.now);
  message.set_id(session.stored.id);
  message.set_version(session.stored.version);
  message.set_undoable(session.stored.record.moments_size() - 1);
  return message;
}

absl::StatusOr<v1::TurnReply> Sessions::Create(OpenSession session, v1::Turn turn,
                                               const Once& once) {
  RETURN_IF_ERROR(CheckKey(once));
  session.stored.id = NewId(once);
  ASSIGN_OR_RETURN(const bool is_new, book_.Write(session.stored, *session.story, turn, {}));
  v1::TurnReply reply;
  if (is_new) {
    reply = Announce(session, std::move(turn));
  } else {
    ASSIGN_OR_RETURN(const OpenSession first, Open(session.stored.id));
    ASSIGN_OR_RETURN(reply, Repeat(first, 1));
  }
  for (const std::string& warning : session.story->warnings) reply.add_warnings(warning);
  return reply;
}

absl::StatusOr<OpenSession> Sessions::Open(const std::string& id, const Once& once) {
  OpenSession session;
  ASSIGN_OR_RETURN(session.stored, book_.Read(id, once));
  session.story = shelf_.Find(session.stored.story_hash);
  if (session.story == nullptr) {
    ASSIGN_OR_RETURN(std::string bytes, book_.ReadStory(session.stored));
    ASSIGN_OR_RETURN(session.story, shelf_.Open(std::move(bytes)));
  }
  ASSIGN_OR_RETURN(session.now,
                   Present(session.stored.record, session.story->story, mediator_.systems()));
  return session;
}

absl::StatusOr<v1::TurnReply> Sessions::Change(const std::string& id, int if_version,
                                               const Once& once, const Edit& edit) {
  RETURN_IF_ERROR(CheckKey(once));
  const auto pause = foresight_.Pause();
  for (int race = 0; race < kMaxRaces; ++race) {
    ASSIGN_OR_RETURN(OpenSession session, Open(id, once));
    if (session.stored.made_as) return Repeat(session, *session.stored.made_as);
    if (if_version != 0 && if_version != session.stored.version) {
      return absl::AbortedError(absl::StrCat("the session is at version ", session.stored.version,
                                             ", not ", if_version, "; get it again"));
    }
    ASSIGN_OR_RETURN(v1::Turn turn, edit(session));
    ASSIGN_OR_RETURN(const bool won, book_.Write(session.stored, *session.story, turn, once));
    if (won) return Announce(session, std::move(turn));
  }
  return absl::AbortedError("too many changes race for this session; get it again");
}

absl::StatusOr<v1::TurnReply> Sessions::Repeat(const OpenSession& session, int version) const {
  ASSIGN_OR_RETURN(const v1::ListTurnsReply kept, book_.TurnsAfter(session.stored.id, version - 1));
  v1::TurnReply reply;
  if (!kept.turns().empty() && kept.turns(0).version() == version) {
    *reply.mutable_turn() = kept.turns(0);
  }
  reply.mutable_turn()->set_version(version);
  *reply.mutable_session() = ToMessage(session);
  return reply;
}

v1::TurnReply Sessions::Announce(const OpenSession& session, v1::Turn turn) {
  if (turn.action().action_class() == v1::StoryStep::EXCEPTIONAL) {
    for (const v1::Turn::Attempt& attempt : turn.attempts()) {
      const std::string& result = v1::Turn::Attempt::Result_Name(attempt.result());
      kAttempts.Add({{"policy", attempt.policy()}, {"result", absl::AsciiStrToLower(result)}});
    }
  }
  foresight_.Consider(session.stored.id, session.now);
  v1::TurnReply reply;
  *reply.mutable_turn() = std::move(turn);
  *reply.mutable_session() = ToMessage(session);
  return reply;
}

}  // namespace diorama::mediator
