// A session's moments as a v1::SavedSession without its story. Steps are kept by name, so a record
// outlives any grounding, and an earlier moment keeps only where its history differs.
#pragma once

#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "common/recent_cache.h"
#include "diorama/v1/mediator.pb.h"
#include "services/mediator/mediation/mediator.h"
#include "services/mediator/mediation/moment.h"
#include "services/mediator/mediation/system.h"
#include "services/mediator/planner/motives/reasons.h"

namespace diorama::mediator {

inline constexpr int kRecordFormat = 1;
inline constexpr int kMaxUndos = 100;
// Waits included. A turn that starts under the limit is finished.
inline constexpr int kMaxHistory = 10'000;

// The start of a long history, which all moments of a record share. It is set aside in its encoded
// form and the record counts from its end, so that a turn need not read it or write it anew.
struct EarlyHistory {
  int length = 0;
  std::string encoded;  // A v1::SavedSession::Moment with only a history.
};

// Moves what it can from `record` to the end of `early`, once that is worth it.
void SetAside(v1::SavedSession& record, EarlyHistory& early);

// Puts it all back. Present() must have accepted the two.
void Rejoin(v1::SavedSession& record, EarlyHistory& early);

// Makes `moment` the present, and forgets the oldest past kMaxUndos. The first `early_length`
// entries of its history must be those that are set aside.
void Push(v1::SavedSession& record, int early_length, const mediation::Moment& moment);

// Makes the moment before the present the present. There must be one.
void Pop(v1::SavedSession& record);

// The presents of the records that were written last, so that a turn need not replay a history.
// Thread-safe.
class PresentCache {
 public:
  // `now` is the present of `record`.
  void Keep(const v1::SavedSession& record, const EarlyHistory& early, mediation::Moment now);
  // It has no system, which would keep a ground story from being forgotten. Null if it is unknown.
  std::shared_ptr<const mediation::Moment> Find(const v1::SavedSession& record,
                                                const EarlyHistory& early,
                                                const mediation::Story& story);

 private:
  RecentCache<mediation::Moment> moments_{size_t{8} << 20};
};

// The present, by replaying its history unless `cache` has it. INVALID_ARGUMENT if the record is
// not one of `story`'s.
absl::StatusOr<mediation::Moment> Present(const v1::SavedSession& record, const EarlyHistory& early,
                                          const std::shared_ptr<const mediation::Story>& story,
                                          mediation::SystemCache& systems,
                                          PresentCache* cache = nullptr);

// INVALID_ARGUMENT unless a record from outside is safe to give to the functions above.
absl::Status CheckShape(const v1::SavedSession& record);

// Moments and turns as the API shows them.

// Without the id, the version and the count of undos.
v1::Session ToMessage(const mediation::Moment& now, bool with_history = true);

// Without the version.
v1::Turn ToMessage(const mediation::Turn& turn, v1::Turn::Kind kind);

v1::StepReason ToMessage(const planner::Reason& reason);

// Both are of possibilities.
v1::OpenFacts ToMessage(const pddl::Problem& problem, const std::vector<int>& possible,
                        int assumed);

}  // namespace diorama::mediator
