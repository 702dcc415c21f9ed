#include <tuple>
#include <utility>

#include "services/placer/draft/algorithm.h"
#include "services/placer/paper/points.h"

namespace diorama::placer {
namespace {

// Drawing points until one survives picks as evenly as pruning them all first, and is quicker where
// many survive. After this many misses, all are pruned.
constexpr int kDraws = 200;

class PaperWorker final : public Algorithm::Worker {
 public:
  PaperWorker(const Problem& problem, const std::vector<int>& order, const std::stop_token& stop)
      : problem_(problem), order_(order), stop_(stop), draft_(problem) {}

  std::optional<float> Restart(const RoomChoice& room, Random& random,
                               const Score& /*to_beat*/) override {
    draft_.Reset(room.room);
    draft_.PutPinned();
    for (const int piece : order_) {
      if (stop_.stop_requested()) return std::nullopt;
      Place(piece, random);
    }
    return room.cost;
  }

  const Draft& draft() const override { return draft_; }

 private:
  // If no point is left, a random relation is dropped; with none left to drop, so is the thing.
  void Place(int piece, Random& random) {
    points_.Cover(draft_, piece);
    if (points_.size() == 0) return;
    relations_.clear();
    for (const int index : problem_.pieces[piece].links) {
      const Link& link = problem_.links[index];
      const int other = link.Other(piece);
      if (!link.is_hint() && link.label != Label::kOnTop && (other < 0 || draft_[other])) {
        relations_.push_back(&link);
      }
    }
    random.Shuffle(relations_);
    std::optional<Body> body = PickPoint(piece, random);
    while (!body && !relations_.empty()) {
      relations_.pop_back();
      body = PickPoint(piece, random);
    }
    if (body) draft_.Put(piece, *body, problem_.pieces[piece].support);
  }

  std::optional<Body> PickPoint(int piece, Random& random) const {
    const Piece& self = problem_.pieces[piece];
    const auto survives = [&](const Body& body) {
      const auto allows = [&](const Link* link) { return draft_.Allows(*link, piece, body); };
      return std::ranges::all_of(relations_, allows) && draft_.IsClear(piece, body, self.support);
    };
    for (int draw = 0; draw < kDraws; ++draw) {
      const Body body(points_[random.Below(points_.size())], self.size);
      if (survives(body)) return body;
    }
    std::optional<Body> picked;
    for (int i = 0, survivors = 0; i < points_.size(); ++i) {
      const Body body(points_[i], self.size);
      if (survives(body) && random.Below(++survivors) == 0) picked = body;
    }
    return picked;
  }

  const Problem& problem_;
  const std::vector<int>& order_;
  const std::stop_token& stop_;
  Draft draft_;
  Points points_;
  std::vector<const Link*> relations_;
};

class PaperAlgorithm final : public Algorithm {
 public:
  // Things on the floor first, most relations first; then things on those, to any depth; things on
  // walls and the ceiling last, and what is on them.
  PaperAlgorithm(const Problem& problem, std::stop_token stop)
      : problem_(problem),
        stop_(std::move(stop)),
        rooms_(problem.rooms.Between(0, problem.rooms.rungs())) {
    std::vector<std::tuple<bool, int, int, int>> ranked;
    for (int piece = 0; piece < std::ssize(problem.pieces); ++piece) {
      const Piece& self = problem.pieces[piece];
      if (self.pinned) continue;
      int depth = 0;
      int base = self.support;
      for (; base >= 0; base = problem.pieces[base].support) ++depth;
      const auto relations = std::ranges::count_if(
          self.links, [&](int link) { return !problem.links[link].is_hint(); });
      ranked.emplace_back(base != kFloor, depth, -relations, piece);
    }
    std::ranges::sort(ranked);
    for (const auto& rank : ranked) order_.push_back(std::get<3>(rank));
  }

  std::unique_ptr<Worker> NewWorker() const override {
    return std::make_unique<PaperWorker>(problem_, order_, stop_);
  }

  std::span<const RoomChoice* const> rooms() const override { return rooms_; }

 private:
  const Problem& problem_;
  std::stop_token stop_;
  std::vector<const RoomChoice*> rooms_;
  std::vector<int> order_;
};

}  // namespace

std::unique_ptr<Algorithm> NewPaperAlgorithm(const Problem& problem, const std::stop_token& stop) {
  return std::make_unique<PaperAlgorithm>(problem, stop);
}

}  // namespace diorama::placer
