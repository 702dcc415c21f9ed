#include "services/placer/outdoors/ground.h"

namespace diorama::placer::outdoors {
namespace {

constexpr double kFinelyDrawn = 5000;  // m². A larger site's cells are a metre.

}  // namespace

Ground::Ground(Vec size)
    : size_(size),
      columns_(static_cast<int>(size.x / kCell) + 1),
      rows_(static_cast<int>(size.z / kCell) + 1),
      nodes_(static_cast<size_t>(columns_) * rows_) {}

void Ground::Mark(const Footprint& area, double reach, int uses) {
  All(area, reach, [&](int index, double) {
    nodes_[index].uses |= uses;
    return true;
  });
}

std::vector<Ground::Near> Ground::Survey(const Course& course, double reach, bool filled) const {
  const auto [left, right] = std::ranges::minmax(course, {}, &Vec::x);
  const auto [top, bottom] = std::ranges::minmax(course, {}, &Vec::z);
  const int west = Column(left.x - reach);
  const int north = Row(top.z - reach);
  const int width = Column(right.x + reach) - west + 1;
  const int depth = Row(bottom.z + reach) - north + 1;
  std::vector<Near> box(static_cast<size_t>(width) * depth, {-1, static_cast<float>(reach)});
  std::vector<std::vector<double>> crossings(filled ? depth : 0);
  for (size_t i = 1; i < course.size(); ++i) {
    const Vec from = course[i - 1];
    const Vec run = course[i] - from;
    const double squared = std::max(Dot(run, run), 1e-12);
    const auto [x0, x1] = std::minmax(from.x, course[i].x);
    const auto [z0, z1] = std::minmax(from.z, course[i].z);
    for (int row = Row(z0 - reach), south = Row(z1 + reach); row <= south; ++row) {
      const double z = kCell * row;
      if (filled && z >= z0 && z < z1)
        crossings[row - north].push_back(from.x + run.x * (z - from.z) / run.z);
      for (int column = Column(x0 - reach), east = Column(x1 + reach); column <= east; ++column) {
        const Vec at = Vec{kCell * column, z} - from;
        const double share = std::clamp(Dot(at, run) / squared, 0.0, 1.0);
        const auto gap = static_cast<float>(Length(at - run * share));
        Near& near = box[static_cast<size_t>(row - north) * width + column - west];
        if (gap < near.gap)
          near = {row * columns_ + column, gap,
                  static_cast<float>(static_cast<double>(i - 1) + share)};
      }
    }
  }
  for (int row = 0; row < std::ssize(crossings); ++row) {
    std::ranges::sort(crossings[row]);
    size_t passed = 0;
    for (int column = 0; column < width; ++column) {
      while (passed < crossings[row].size() && crossings[row][passed] < kCell * (west + column))
        ++passed;
      Near& near = box[static_cast<size_t>(row) * width + column];
      if (passed % 2 == 1) near = {(north + row) * columns_ + west + column, -near.gap, near.along};
    }
  }
  std::erase_if(box, [](const Near& near) { return near.node < 0; });
  return box;
}

void Ground::Level(const Footprint& area, double height, double blend, bool overrules) {
  All(area, kCell + blend, [&](int index, double gap) {
    Node& node = nodes_[index];
    if (node.Is(kWater) ||
        (node.Is(kLevelled) && !(overrules && gap <= kCell && !node.Is(kWay | kPavement))))
      return true;
    node.height =
        static_cast<float>(std::lerp(height, double{node.height}, Eased((gap - kCell) / blend)));
    if (gap <= kCell) node.uses |= kLevelled;
    return true;
  });
}

double Ground::MeanHeight(const Footprint& area) const {
  double sum = NodeAt(area.at).height;
  int count = 1;
  All(area, 0, [&](int index, double) {
    sum += nodes_[index].height;
    return ++count > 0;
  });
  return sum / count;
}

HeightField Ground::Field() const {
  const int stride = size_.x * size_.z > kFinelyDrawn ? 2 : 1;
  HeightField field{.cell = kCell * stride,
                    .columns = (columns_ - 1) / stride + 1,
                    .rows = (rows_ - 1) / stride + 1};
  field.centimetres.reserve(static_cast<size_t>(field.columns) * field.rows);
  for (int row = 0; row < rows_; row += stride) {
    for (int column = 0; column < columns_; column += stride)
      field.centimetres.push_back(
          static_cast<int>(std::lround(100 * nodes_[row * columns_ + column].height)));
  }
  return field;
}

double Between(const std::vector<double>& values, double index) {
  const size_t low = std::min(static_cast<size_t>(index), values.size() - 1);
  return std::lerp(values[low], values[std::min(low + 1, values.size() - 1)],
                   index - static_cast<double>(low));
}

}  // namespace diorama::placer::outdoors
