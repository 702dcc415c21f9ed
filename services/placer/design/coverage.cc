#include "services/placer/design/coverage.h"

#include <cmath>

namespace diorama::placer {
namespace {

constexpr Mm kSquare = 1000;
constexpr float kFurnished = 0.14F;  // Less cover than this begins to look bare.

}  // namespace

void Coverage::Reset(const BuiltRoom& room) {
  const Rect bounds = room.bounds();
  columns_ = std::max((bounds.x1 + kSquare / 2) / kSquare, 1);
  rows_ = std::max((bounds.z1 + kSquare / 2) / kSquare, 1);
  square_ = {bounds.x1 / columns_ + 1, bounds.z1 / rows_ + 1};
  squares_.assign(static_cast<size_t>(columns_) * rows_, {.floor = 1});
  const auto close = [&](const Rect& rect) {
    // The squares whose centres are in it.
    const auto first = [](Mm low, Mm side) { return std::max(low + side / 2, 0) / side; };
    for (int row = first(rect.z0, square_.z); row < std::min(first(rect.z1, square_.z), rows_);
         ++row) {
      const int end = std::min(first(rect.x1, square_.x), columns_);
      for (int column = first(rect.x0, square_.x); column < end; ++column) {
        squares_[row * columns_ + column].floor = 0;
      }
    }
  };
  for (const Rect& outside : room.voids()) close(outside);
  for (const auto* boxes : {&room.solids(), &room.kept_clear()}) {
    for (const Box& box : *boxes) {
      if (box.low <= 0) close(box.rect);
    }
  }
  for (const Feature& feature : room.plan().features) {
    if (feature.height < 0) close(feature.area);
  }
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      AddNear(column, row, &Square::near_floor, squares_[row * columns_ + column].floor);
    }
  }
}

void Coverage::Add(const Rect& footprint) {
  const float per_area = 1.0F / static_cast<float>(square_.x * square_.z);
  const int last_row = std::min(footprint.z1 / square_.z, rows_ - 1);
  const int last_column = std::min(footprint.x1 / square_.x, columns_ - 1);
  for (int row = std::max(footprint.z0 / square_.z, 0); row <= last_row; ++row) {
    for (int column = std::max(footprint.x0 / square_.x, 0); column <= last_column; ++column) {
      const Point corner{column * square_.x, row * square_.z};
      const Rect shared = Intersection(footprint, Rect::Between(corner, corner + square_));
      const float share = static_cast<float>(shared.area()) * per_area;
      squares_[row * columns_ + column].covered += share;
      AddNear(column, row, &Square::near_covered, share);
    }
  }
}

void Coverage::AddNear(int column, int row, float Square::* sum, float amount) {
  for (int r = std::max(row - 1, 0); r <= std::min(row + 1, rows_ - 1); ++r) {
    for (int c = std::max(column - 1, 0); c <= std::min(column + 1, columns_ - 1); ++c) {
      squares_[r * columns_ + c].*sum += amount;
    }
  }
}

float Coverage::BareShare() const {
  float floor = 0;
  float bare = 0;
  for (const Square& square : squares_) {
    floor += square.floor;
    bare += square.floor * std::max(1 - square.Around() / kFurnished, 0.0F);
  }
  return bare / std::max(floor, 1.0F);
}

float Coverage::Lopsidedness() const {
  Square total;
  for (const Square& square : squares_) {
    total.floor += square.floor;
    total.covered += square.covered;
  }
  if (total.floor == 0 || total.covered == 0) return 0;
  float x = 0;
  float z = 0;
  for (int row = 0; row < rows_; ++row) {
    for (int column = 0; column < columns_; ++column) {
      const Square& square = squares_[row * columns_ + column];
      const float excess = square.covered / total.covered - square.floor / total.floor;
      x += excess * static_cast<float>(2 * column) / static_cast<float>(columns_);
      z += excess * static_cast<float>(2 * row) / static_cast<float>(rows_);
    }
  }
  return std::sqrt(x * x + z * z);
}

}  // namespace diorama::placer
