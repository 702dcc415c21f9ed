#include "services/relations/record/accepted.h"

#include "absl/strings/str_cat.h"
#include "common/utf8.h"
#include "diorama/v1/crowd_record.pb.h"
#include "platform/blobs/content_hash.h"
#include "services/relations/record/stored.h"

namespace diorama::relations {
namespace {

// Past this the cache starts afresh, which costs each place a few reads.
constexpr size_t kMaxCachedPlaces = 1024;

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

absl::StatusOr<std::set<Claim>> ReadClaims(Store& store, const std::string& hash,
                                           const std::string& id) {
  ASSIGN_OR_RETURN(const auto stored, ReadPart<v1::StoredAccepted>(store, ClaimsKey(hash), id));
  std::set<Claim> claims;
  for (const v1::Relation& relation : stored.relations()) {
    ASSIGN_OR_RETURN(Claim claim, ClaimIn(relation));
    claims.insert(std::move(claim));
  }
  return claims;
}

}  // namespace

std::string WriteVersion(const ClaimsByPlace& accepted, const ClaimsByPlace& stored,
                         Change& change) {
  if (accepted.empty()) return "";
  v1::StoredVersion version;
  for (const auto& [name, claims] : accepted) {
    v1::StoredAccepted part;
    for (const Claim& claim : claims) WriteClaim(claim, *part.add_relations());
    std::string bytes = Encode(std::move(part));
    v1::StoredVersion::Place& place = *version.add_places();
    place.set_name(name);
    place.set_accepted(ContentHash(bytes));
    if (ClaimsOf(stored, name) != claims) change.Put(ClaimsKey(place.accepted()), std::move(bytes));
  }
  std::string bytes = Encode(std::move(version));
  std::string id = ContentHash(bytes);
  change.Put(VersionKey(id), std::move(bytes));
  return id;
}

absl::StatusOr<ClaimsByPlace> ReadVersion(Store& store, const std::string& id) {
  ClaimsByPlace accepted;
  if (id.empty()) return accepted;
  ASSIGN_OR_RETURN(const auto version, ReadPart<v1::StoredVersion>(store, VersionKey(id), id));
  for (const v1::StoredVersion::Place& place : version.places()) {
    ASSIGN_OR_RETURN(accepted[place.name()], ReadClaims(store, place.accepted(), id));
  }
  return accepted;
}

absl::StatusOr<std::vector<Claim>> AcceptedCache::In(const std::string& id,
                                                     const std::vector<std::string>& places) {
  std::vector<Claim> all;
  if (id.empty()) return all;
  const std::lock_guard lock(mutex_);
  if (const auto known = claims_.find({id, places}); known != claims_.end()) return known->second;
  ASSIGN_OR_RETURN(const auto version, ReadPart<v1::StoredVersion>(*store_, VersionKey(id), id));
  for (const std::string& place : places) {
    const auto found = std::ranges::find(version.places(), place, &v1::StoredVersion::Place::name);
    if (found == version.places().end()) continue;
    ASSIGN_OR_RETURN(const std::set<Claim> claims, ReadClaims(*store_, found->accepted(), id));
    all.insert(all.end(), claims.begin(), claims.end());
  }
  if (claims_.size() >= kMaxCachedPlaces) claims_.clear();
  return claims_[{id, places}] = all;
}

}  // namespace diorama::relations
