#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace diorama::planner {

// The moves that a lazy search has yet to try: lowest key first, and then oldest first. A state's
// moves take one entry together, as a range of places in a list that the search keeps.
class OpenList {
 public:
  struct Move {
    int state = 0;
    int place = 0;
  };

  void Clear() {
    entries_.clear();
    buckets_.clear();
    lowest_ = 0;
    size_ = 0;
  }

  bool empty() const { return size_ == 0; }
  size_t Bytes() const {
    return entries_.size() * sizeof(Entry) + buckets_.size() * sizeof(Bucket);
  }

  void Push(int key, int state, int begin, int end) {
    if (begin == end) return;
    if (key >= std::ssize(buckets_)) buckets_.resize(key + 1);
    Bucket& bucket = buckets_[key];
    const int entry = static_cast<int>(entries_.size());
    entries_.push_back({{state, begin}, end});
    (bucket.first < 0 ? bucket.first : entries_[bucket.last].next) = entry;
    bucket.last = entry;
    lowest_ = size_++ == 0 ? key : std::min(lowest_, key);
  }

  // It must not be empty.
  Move Pop() {
    while (buckets_[lowest_].first < 0) ++lowest_;
    Entry& entry = entries_[buckets_[lowest_].first];
    const Move move = entry.move;
    if (++entry.move.place == entry.end) {
      buckets_[lowest_].first = entry.next;
      --size_;
    }
    return move;
  }

 private:
  struct Entry {
    Move move;
    int end = 0;
    int next = -1;
  };

  struct Bucket {
    int first = -1;
    int last = -1;
  };

  std::vector<Entry> entries_;
  std::vector<Bucket> buckets_;
  int lowest_ = 0;
  size_t size_ = 0;
};

}  // namespace diorama::planner
