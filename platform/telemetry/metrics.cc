#include "platform/telemetry/metrics.h"

#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

namespace diorama {
namespace {

prometheus::Registry& TheRegistry() {
  // Never destroyed, since threads may count while the process exits.
  static auto* const registry = new prometheus::Registry;
  return *registry;
}

template <typename Builder, typename Metric>
auto& FamilyOf(Builder builder, const Metric& metric) {
  return builder.Name(metric.name).Help(metric.help).Register(TheRegistry());
}

}  // namespace

void Counter::Add(const Labels& labels, double amount) const {
  FamilyOf(prometheus::BuildCounter(), *this).Add(labels).Increment(amount);
}

void Gauge::Set(const Labels& labels, double value) const {
  FamilyOf(prometheus::BuildGauge(), *this).Add(labels).Set(value);
}

void Histogram::Observe(const Labels& labels, std::chrono::duration<double> duration) const {
  const prometheus::Histogram::BucketBoundaries seconds = {0.001, 0.002, 0.005, 0.01, 0.025, 0.05,
                                                           0.15,  0.5,   1.5,   5,    15,    60};
  FamilyOf(prometheus::BuildHistogram(), *this).Add(labels, seconds).Observe(duration.count());
}

std::string MetricsText() {
  return prometheus::TextSerializer().Serialize(TheRegistry().Collect());
}

}  // namespace diorama
