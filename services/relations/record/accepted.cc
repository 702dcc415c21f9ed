#include "services/relations/record/accepted.h"

#include "absl/strings/str_cat.h"
#include "common/utf8.h"
#include "diorama/v1/crowd_record.pb.h"
#include "platform/blobs/content_hash.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

// Past these the cache starts afresh, which costs each place two reads.
constexpr size_t kMaxCachedVersions = 32;
constexpr size_t kMaxCachedPlaces = 1024;

using Index = std::map<std::string, std::string>;

std::string VersionKey(const std::string& id) { return "crowd/versions/" + id; }
std::string ClaimsKey(const std::string& hash) { return "crowd/accepted/" + hash; }

template <typename Message>
absl::StatusOr<Message> ReadPart(Store& store, const std::string& key, const std::string& id) {
  ASSIGN_OR_RETURN(const std::optional<std::string> bytes, store.Get(key));
  if (bytes) return DecodeStored<Message>(bytes);
  return absl::FailedPreconditionError(
      absl::StrCat("the crowd's version ", Quoted(id),
                   " is not in this store; name no knowledge version to get the current one"));
}

absl::StatusOr<Index> ReadIndex(Store& store, const std::string& id) {
  Index index;
  if (id.empty()) return index;
  ASSIGN_OR_RETURN(const auto version, ReadPart<v1::StoredVersion>(store, VersionKey(id), id));
  for (const auto& place : version.places()) index[place.name()] = place.accepted();
  return index;
}

absl::StatusOr<std::set<Claim>> ReadClaims(Store& store, const std::string& hash,
                                           const std::string& id) {
  ASSIGN_OR_RETURN(const auto stored, ReadPart<v1::StoredAccepted>(store, ClaimsKey(hash), id));
  std::set<Claim> claims;
  for (const v1::Relation& relation : stored.relations()) {
    ASSIGN_OR_RETURN(const Answer answer, ReadAnswer(relation.label()));
    claims.insert({relation.subject(), answer, relation.object()});
  }
  return claims;
}

std::string EncodeClaims(const std::set<Claim>& claims) {
  v1::StoredAccepted stored;
  for (const Claim& claim : claims) {
    v1::Relation& relation = *stored.add_relations();
    relation.set_subject(claim.subject);
    relation.set_label(LabelOf(claim.answer));
    relation.set_object(claim.object);
  }
  return Encode(std::move(stored));
}

}  // namespace

std::string WriteVersion(const ClaimsByPlace& accepted, const ClaimsByPlace& stored,
                         Change& change) {
  if (accepted.empty()) return "";
  v1::StoredVersion version;
  for (const auto& [name, claims] : accepted) {
    std::string bytes = EncodeClaims(claims);
    v1::StoredVersion::Place& place = *version.add_places();
    place.set_name(name);
    place.set_accepted(ContentHash(bytes));
    if (const auto before = stored.find(name); before == stored.end() || before->second != claims) {
      change.Put(ClaimsKey(place.accepted()), std::move(bytes));
    }
  }
  std::string bytes = Encode(std::move(version));
  std::string id = ContentHash(bytes);
  change.Put(VersionKey(id), std::move(bytes));
  return id;
}

absl::StatusOr<ClaimsByPlace> ReadVersion(Store& store, const std::string& id) {
  ASSIGN_OR_RETURN(const Index index, ReadIndex(store, id));
  ClaimsByPlace accepted;
  for (const auto& [place, hash] : index) {
    ASSIGN_OR_RETURN(accepted[place], ReadClaims(store, hash, id));
  }
  return accepted;
}

absl::StatusOr<std::vector<Claim>> AcceptedCache::In(const std::string& id,
                                                     const std::vector<std::string>& places) {
  std::vector<Claim> all;
  if (id.empty()) return all;
  const std::lock_guard lock(mutex_);
  if (!indexes_.contains(id)) {
    ASSIGN_OR_RETURN(Index read, ReadIndex(*store_, id));
    if (indexes_.size() >= kMaxCachedVersions) indexes_.clear();
    indexes_[id] = std::move(read);
  }
  const Index& index = indexes_[id];
  for (const std::string& place : places) {
    const auto found = index.find(place);
    if (found == index.end()) continue;
    const std::string& hash = found->second;
    if (!claims_.contains(hash)) {
      ASSIGN_OR_RETURN(std::set<Claim> read, ReadClaims(*store_, hash, id));
      if (claims_.size() >= kMaxCachedPlaces) claims_.clear();
      claims_[hash] = std::move(read);
    }
    all.insert(all.end(), claims_[hash].begin(), claims_[hash].end());
  }
  return all;
}

}  // namespace diorama::relations
