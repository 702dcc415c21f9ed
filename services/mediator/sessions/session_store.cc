// The keys, each with a lifetime:
//   story/HASH              a story and its settings, for all of its sessions
//   session/ID              "FORMAT VERSION STORY_HASH STORY_RENEWED": what writers race for
//   session/ID/record       its moments, after "early LENGTH BYTES " and an early history if any
//   session/ID/turn/VERSION one turn
//   session/ID/key/HASH     "FINGERPRINT VERSION" of a change that has been made

#include "services/mediator/sessions/session_store.h"

#include <algorithm>
#include <chrono>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "common/status.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "platform/store/wall_clock.h"

namespace diorama::mediator {
namespace {

constexpr std::chrono::days kSessionLifetime{30};
constexpr std::chrono::days kTurnLifetime{1};
// A story is written again this often, and so outlives its sessions without a write at each turn.
constexpr std::chrono::seconds kStoryRenewal = std::chrono::days{1};
// Of a session with an early history. Any other has kRecordFormat, which earlier releases read.
constexpr int kLongFormat = 2;
constexpr char kEarlyMark[] = "early ";
constexpr int kKeptTurns = 1000;
constexpr int kTurnsInAPage = 100;

std::string HeadKey(const std::string& id) { return "session/" + id; }
std::string RecordKey(const std::string& id) { return HeadKey(id) + "/record"; }
std::string TurnKey(const std::string& id, int version) {
  return absl::StrCat(HeadKey(id), "/turn/", version);
}
std::string ReceiptKey(const std::string& id, const Idempotency& idempotency) {
  return HeadKey(id) + "/key/" + ContentHash(idempotency.key);
}

std::string Head(const StoredSession& session) {
  return absl::StrCat(session.early.length > 0 ? kLongFormat : kRecordFormat, " ", session.version,
                      " ", session.story_hash, " ", session.story_renewed);
}

std::string EncodeRecord(const StoredSession& session) {
  const auto& [length, encoded] = session.early;
  std::string bytes =
      length > 0 ? absl::StrCat(kEarlyMark, length, " ", encoded.size(), " ", encoded) : "";
  session.record.AppendToString(&bytes);
  return bytes;
}

bool DecodeRecord(absl::string_view bytes, StoredSession& session) {
  if (absl::ConsumePrefix(&bytes, kEarlyMark)) {
    const std::vector<absl::string_view> parts = absl::StrSplit(bytes, absl::MaxSplits(' ', 2));
    size_t size = 0;
    if (parts.size() != 3 || !absl::SimpleAtoi(parts[0], &session.early.length) ||
        !absl::SimpleAtoi(parts[1], &size) || size > parts[2].size()) {
      return false;
    }
    session.early.encoded = std::string(parts[2].substr(0, size));
    bytes = parts[2].substr(size);
  }
  return session.record.ParseFromArray(bytes.data(), static_cast<int>(bytes.size())) &&
         CheckShape(session.record).ok();
}

absl::Status Unknown(const std::string& id) {
  return absl::NotFoundError(absl::StrCat("there is no session ", Quoted(id), "; one lasts ",
                                          kSessionLifetime.count(), " days from its last turn"));
}

absl::Status Damaged(const std::string& id) {
  return absl::DataLossError(absl::StrCat("the store holds a damaged session ", id));
}

absl::StatusOr<StoredSession> ReadHead(const std::string& id,
                                       const std::optional<std::string>& head) {
  if (!head) return Unknown(id);
  const std::vector<std::string> parts = absl::StrSplit(*head, ' ');
  if (int format = 0; absl::SimpleAtoi(parts[0], &format) && format > kLongFormat) {
    return absl::FailedPreconditionError(absl::StrCat("the session has format ", format,
                                                      ", and this release reads ", kLongFormat,
                                                      "; upgrade Diorama"));
  }
  StoredSession session{.id = id, .head = head};
  if (parts.size() != 4 || !absl::SimpleAtoi(parts[1], &session.version) ||
      !absl::SimpleAtoi(parts[3], &session.story_renewed)) {
    return Damaged(id);
  }
  session.story_hash = parts[2];
  return session;
}

absl::StatusOr<int> ReadVersion(Store& store, const std::string& id) {
  if (!IsContentHash(id)) return Unknown(id);
  ASSIGN_OR_RETURN(const auto head, store.Get(HeadKey(id)));
  ASSIGN_OR_RETURN(const StoredSession session, ReadHead(id, head));
  return session.version;
}

}  // namespace

absl::StatusOr<StoredSession> SessionStore::Read(const std::string& id,
                                                 const Idempotency& idempotency) const {
  if (!IsContentHash(id)) return Unknown(id);
  ASSIGN_OR_RETURN(const Store::Values values,
                   store_->GetMany({HeadKey(id), RecordKey(id), ReceiptKey(id, idempotency)}));
  ASSIGN_OR_RETURN(StoredSession session, ReadHead(id, values[0]));
  if (!values[1]) return Unknown(id);
  if (!DecodeRecord(*values[1], session)) return Damaged(id);
  if (values[2]) {
    const std::pair<std::string, std::string> receipt = absl::StrSplit(*values[2], ' ');
    if (receipt.first != idempotency.fingerprint) {
      return absl::AlreadyExistsError(absl::StrCat("the idempotency key ", Quoted(idempotency.key),
                                                   " was used for another change; use a new one"));
    }
    if (!absl::SimpleAtoi(receipt.second, &session.made_as.emplace())) return Damaged(id);
  }
  return session;
}

absl::StatusOr<std::string> SessionStore::ReadStory(const StoredSession& session) const {
  ASSIGN_OR_RETURN(auto bytes, store_->Get("story/" + session.story_hash));
  if (!bytes) return Damaged(session.id);
  return *std::move(bytes);
}

absl::StatusOr<bool> SessionStore::Write(StoredSession& session, const ParsedStory& story,
                                         v1::Turn& turn, const Idempotency& idempotency) const {
  const std::string& id = session.id;
  Change change;
  change.Expect(HeadKey(id), session.head);
  SetAside(session.record, session.early);
  turn.set_version(++session.version);
  session.story_hash = story.hash;
  const int64_t now = NowMs() / 1000;
  if (now - session.story_renewed >= kStoryRenewal.count()) {
    session.story_renewed = now;
    change.Put("story/" + story.hash, story.bytes, kSessionLifetime + 2 * kStoryRenewal);
  }
  change.Put(HeadKey(id), Head(session), kSessionLifetime)
      .Put(RecordKey(id), EncodeRecord(session), kSessionLifetime)
      .Put(TurnKey(id, session.version), turn.SerializeAsString(), kTurnLifetime);
  if (session.version > kKeptTurns) change.Delete(TurnKey(id, session.version - kKeptTurns));
  if (!idempotency.key.empty()) {
    change.Put(ReceiptKey(id, idempotency),
               absl::StrCat(idempotency.fingerprint, " ", session.version), kTurnLifetime);
  }
  return store_->Commit(change);
}

absl::StatusOr<v1::ListTurnsReply> SessionStore::TurnsAfter(const std::string& id,
                                                            int version) const {
  ASSIGN_OR_RETURN(const int latest, ReadVersion(*store_, id));
  v1::ListTurnsReply reply;
  reply.set_version(latest);
  version = std::max({version, latest - kKeptTurns, 0});
  while (version < latest && reply.turns().empty()) {
    std::vector<std::string> keys;
    while (version < latest && keys.size() < kTurnsInAPage) keys.push_back(TurnKey(id, ++version));
    ASSIGN_OR_RETURN(const Store::Values values, store_->GetMany(keys));
    for (const std::optional<std::string>& value : values) {
      if (value && !reply.add_turns()->ParseFromString(*value)) return Damaged(id);
    }
  }
  return reply;
}

absl::Status SessionStore::Delete(const std::string& id) const {
  const absl::StatusOr<int> latest = ReadVersion(*store_, id);
  // A call may be delivered twice, so what is already gone counts as deleted.
  if (absl::IsNotFound(latest.status())) return absl::OkStatus();
  RETURN_IF_ERROR(latest.status());
  Change change;
  change.Delete(HeadKey(id)).Delete(RecordKey(id));
  for (int version = std::max(1, *latest - kKeptTurns); version <= *latest; ++version) {
    change.Delete(TurnKey(id, version));
  }
  return store_->Commit(change).status();
}

}  // namespace diorama::mediator
