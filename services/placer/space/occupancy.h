#pragma once

#include <span>
#include <vector>

#include "common/space/geometry.h"

namespace diorama::placer {

// What a box of space is taken for. Each is a bit, so that a query can name several.
enum Layer : unsigned {
  kSolid = 1,
  kRug = 2,        // So thin that things stand on it as on the floor.
  kUse = 4,        // Room to use a thing, which is never given up.
  kComfort = 8,    // More room, which is given up before a relation is.
  kDoorway = 16,   // A door's swing, or other floor that is kept clear.
  kDaylight = 32,  // Where a tall thing would cover a window.
  kOpening = 64,   // A door or window itself, with its frame.
};

struct Claim {
  Box box;
  Layer layer;
  int owner;       // A piece, or negative.
  int shape = -1;  // For a tilted one among slanted walls, where its draft keeps its true shape.
};

// The claims on a room's space, found by place in constant time. It keeps its memory over a Reset.
class Occupancy {
 public:
  void Reset(const Rect& bounds) {
    columns_ = (bounds.x1 >> kBucketShift) + 1;
    rows_ = (bounds.z1 >> kBucketShift) + 1;
    heads_.assign(static_cast<size_t>(columns_) * rows_, -1);
    claims_.clear();
    nodes_.clear();
  }

  void Add(const Claim& claim) {
    const Rect buckets = BucketsOf(claim.box.rect);
    for (int row = buckets.z0; row <= buckets.z1; ++row) {
      for (int column = buckets.x0; column <= buckets.x1; ++column) {
        int& head = heads_[row * columns_ + column];
        nodes_.push_back({claim, head});
        head = static_cast<int>(nodes_.size()) - 1;
      }
    }
    claims_.push_back(claim);
  }

  // Whether `test` is true of any claim in `layers` that overlaps `box`. It may see a claim twice.
  template <typename Test>
  bool Any(const Box& box, unsigned layers, Test test) const {
    const Rect buckets = BucketsOf(box.rect);
    for (int row = buckets.z0; row <= buckets.z1; ++row) {
      for (int column = buckets.x0; column <= buckets.x1; ++column) {
        for (int i = heads_[row * columns_ + column]; i >= 0; i = nodes_[i].next) {
          const Claim& claim = nodes_[i].claim;
          if ((claim.layer & layers) != 0 && claim.box.Overlaps(box) && test(claim)) return true;
        }
      }
    }
    return false;
  }

  bool Any(const Box& box, unsigned layers) const {
    return Any(box, layers, [](const Claim&) { return true; });
  }

  std::span<const Claim> claims() const { return claims_; }

 private:
  static constexpr int kBucketShift = 10;  // About a metre: the size of a piece of furniture.

  struct Node {
    Claim claim;
    int next;
  };

  Rect BucketsOf(const Rect& r) const {
    return {std::max(r.x0 >> kBucketShift, 0), std::max(r.z0 >> kBucketShift, 0),
            std::min(r.x1 >> kBucketShift, columns_ - 1),
            std::min(r.z1 >> kBucketShift, rows_ - 1)};
  }

  int columns_ = 0;
  int rows_ = 0;
  std::vector<int> heads_;
  std::vector<Node> nodes_;
  std::vector<Claim> claims_;
};

}  // namespace diorama::placer
