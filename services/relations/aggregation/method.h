#pragma once

#include <string>

#include "absl/status/statusor.h"
#include "services/relations/aggregation/ballots.h"

namespace diorama::relations {

enum class Method { kDefault, kDawidSkene, kMajority, kPaper };

// Players who do not know still favour a few labels, so it is more than the 1/8 of pure chance.
inline constexpr double kDefaultWrongAgreement = 0.2;

// "default", "dawid-skene", "majority" or "paper", in any case. The error lists them.
absl::StatusOr<Method> ReadMethod(const std::string& name);
std::string NameOf(Method method);

// INVALID_ARGUMENT if `method` would need more than a few gigabytes or a minute for `ballots`.
absl::Status CheckSize(const Ballots& ballots, Method method);

Aggregate AggregateBy(Method method, const Ballots& ballots,
                      double wrong_agreement = kDefaultWrongAgreement);

}  // namespace diorama::relations
