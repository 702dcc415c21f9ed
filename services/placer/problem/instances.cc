#include <cmath>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/random.h"
#include "common/status.h"
#include "services/placer/problem/loads.h"
#include "services/placer/problem/settling.h"

namespace diorama::placer {
namespace {

// The nearest number that makes a full grid. Things that join stand in long rows, an even number of
// which can share a centre aisle; others need a grid about as square as a room.
int RoundForGrid(double wanted, bool joins) {
  if (wanted < 4.5) return static_cast<int>(std::lround(wanted));
  int best = 4;
  for (int columns = 2; columns * columns <= 2 * wanted; ++columns) {
    const int most_rows = joins ? 5 * columns : 7 * columns / 4;
    const int rows =
        std::clamp(static_cast<int>(std::lround(wanted / columns)), columns, most_rows);
    const int count = rows * columns;
    if ((!joins || count % 2 == 0) && std::abs(count - wanted) < std::abs(best - wanted))
      best = count;
  }
  return best;
}

class InstanceMaker {
 public:
  InstanceMaker(const Request& request, const Shell& shell)
      : request_(request),
        shell_(shell),
        pieces_(request.objects),
        instances_(request.kinds.size()),
        spare_(request.kinds.size()),
        started_(request.kinds.size()) {
    for (int i = 0; i < std::ssize(pieces_); ++i) {
      ids_.insert(pieces_[i].id);
      if (pieces_[i].kind < 0) continue;
      instances_[pieces_[i].kind].push_back(i);
      ++spare_[pieces_[i].kind];
    }
    for (const Relation& r : request.relations) {
      if (r.label == Label::kOnTop && r.subject.is_kind && r.object.is_kind)
        goes_on_.emplace(r.subject.index, r.object.index);
    }
  }

  // Makes a kind's instances, after those of the kinds that it is counted by.
  void Count(int kind) {
    if (started_[kind]) return;
    started_[kind] = true;
    for (const Amount& amount : request_.kinds[kind].amounts) {
      if (amount.per == kNone) {
        const double wanted = std::min(amount.per_square_metre * shell_.area, 2.0 * kMaxPieces);
        const int count = RoundForGrid(wanted, request_.kinds[kind].models.front().traits.joins);
        Add(kind, kNone, std::max(amount.count, count), amount.per_square_metre > 0);
      } else if (amount.per < 0) {
        Add(kind, amount.per,
            amount.count * (amount.per == kDoor ? shell_.doors : shell_.plain_windows));
      } else if (amount.per != kind) {
        Count(amount.per);
        Random random(request_.seed, request_.kinds[kind].name);
        const double share = ShareOfOwners(kind, amount.per);
        for (const int owner : instances_[amount.per]) {
          if (!instances_[kind].empty() && !random.Chance(share)) continue;
          if (!HasNoPlaceFor(owner, kind)) Add(kind, owner, CountOn(owner, amount));
        }
      }
    }
  }

  bool overflowed() const { return std::ssize(pieces_) > kMaxPieces; }
  std::vector<Piece> Take() { return std::move(pieces_); }

 private:
  // Every desk has its monitor, but a plant or a mug is on some and not on others.
  double ShareOfOwners(int kind, int owners) const {
    constexpr double kUsual = 0.78;  // What is likelier than this, given its owner, is with each.
    constexpr double kLeastShare = 0.3;
    constexpr Mm kLargestOddment = 450;
    const Piece& thing = request_.kinds[kind].models.front();
    const double likely =
        thing.importance / std::min(request_.kinds[owners].models.front().importance, 1.0);
    const bool is_oddment = std::max(thing.size.width, thing.size.depth) <= kLargestOddment;
    return is_oddment && likely < kUsual && instances_[owners].size() > 2
               ? std::max(likely, kLeastShare)
               : 1;
  }

  bool GoesOn(int kind, int owner) const { return goes_on_.contains({kind, pieces_[owner].kind}); }

  // The facts do not know which model a shelf will have. It gets as many as that has room for,
  // unless their number was asked for.
  int CountOn(int owner, const Amount& amount) {
    const Piece& host = pieces_[owner];
    if (amount.count < 2 || host.is_box || host.surfaces.empty()) return amount.count;
    if (loaded_.insert(owner).second) FitLoadsOn(owner);
    const auto fitted = fitted_.find({owner, &amount});
    return fitted == fitted_.end() ? amount.count : fitted->second;
  }

  void FitLoadsOn(int owner) {
    std::vector<Load> loads;
    std::vector<const Amount*> usual;  // For each load. Null for what was asked for.
    for (int kind = 0; kind < std::ssize(request_.kinds); ++kind) {
      const std::vector<Piece>& models = request_.kinds[kind].models;
      for (const Amount& amount : request_.kinds[kind].amounts) {
        if (amount.per != pieces_[owner].kind || !GoesOn(kind, owner)) continue;
        const Piece& widest = *std::ranges::max_element(
            models, {}, [&](const Piece& one) { return Takes(owner, one) ? one.size.width : 0; });
        loads.push_back({widest.size, amount.count});
        usual.push_back(widest.importance <= 1 ? &amount : nullptr);
      }
    }
    FitLoads(pieces_[owner], loads);
    for (size_t i = 0; i < loads.size(); ++i) fitted_[{owner, usual[i]}] = loads[i].count;
  }

  bool Takes(int owner, const Piece& thing) const {
    const Piece& host = pieces_[owner];
    return host.is_box || std::ranges::any_of(host.surfaces, [&](const Surface& surface) {
             return surface.Takes(thing.size);
           });
  }

  // A bed's model may come with its pillows, and a shelf's with its books or with boards too low
  // for them: it has no place for any.
  bool HasNoPlaceFor(int owner, int kind) const {
    const std::vector<Piece>& models = request_.kinds[kind].models;
    const auto fits = [&](const Piece& model) { return Takes(owner, model); };
    const bool is_stocked = pieces_[owner].surfaces.empty() || pieces_[owner].portable;
    return models.front().importance < 1 && (is_stocked || std::ranges::none_of(models, fits)) &&
           GoesOn(kind, owner);
  }

  // The models are taken in turn, but for those that are too large for what they go on.
  int ModelFor(int kind, int owner, int number) const {
    const std::vector<Piece>& models = request_.kinds[kind].models;
    const int count = static_cast<int>(models.size());
    for (int i = 0; i < count && owner >= 0; ++i) {
      const int model = (number + i) % count;
      if (Takes(owner, models[model]))
        return i == 0 || GoesOn(kind, owner) ? model : number % count;
    }
    return number % count;
  }

  void Add(int kind, int owner, int count, bool grows = false) {
    const Kind& source = request_.kinds[kind];
    const std::string stem = request_.id_prefix + absl::StrReplaceAll(source.name, {{" ", "_"}});
    for (int ordinal = 0; ordinal < count && !overflowed(); ++ordinal) {
      if (spare_[kind] > 0) {
        --spare_[kind];
        continue;
      }
      int number = static_cast<int>(instances_[kind].size());
      const int model = ModelFor(kind, owner, number);
      Piece& piece = pieces_.emplace_back(source.models[model]);
      do {
        piece.id = absl::StrCat(stem, "_", ++number);
      } while (!ids_.insert(piece.id).second);
      piece.kind = kind;
      piece.model = model;
      piece.owner = owner;
      piece.ordinal = ordinal;
      piece.grows = grows;
      // The place needs one of a thing more than it needs another of it.
      if (!instances_[kind].empty()) piece.importance *= 0.8;
      if (owner >= 0) piece.importance = std::min(piece.importance, pieces_[owner].importance);
      instances_[kind].push_back(static_cast<int>(pieces_.size()) - 1);
    }
  }

  const Request& request_;
  const Shell& shell_;
  std::vector<Piece> pieces_;
  std::vector<std::vector<int>> instances_;
  std::vector<int> spare_;  // The caller's objects of each kind that are yet to be counted.
  std::vector<bool> started_;
  absl::flat_hash_set<std::string> ids_;
  absl::flat_hash_set<std::pair<int, int>> goes_on_;  // A kind, and a kind of host.
  absl::flat_hash_set<int> loaded_;                   // The owners that are in `fitted_`.
  absl::flat_hash_map<std::pair<int, const Amount*>, int> fitted_;
};

}  // namespace

absl::StatusOr<std::vector<Piece>> MakeInstances(const Request& request, const Shell& shell) {
  InstanceMaker maker(request, shell);
  for (int kind = 0; kind < std::ssize(request.kinds); ++kind) maker.Count(kind);
  if (maker.overflowed()) {
    return Invalid("the room would hold more than the limit of ", kMaxPieces,
                   " objects; make it smaller");
  }
  return maker.Take();
}

}  // namespace diorama::placer
