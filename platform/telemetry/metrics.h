// The process's Prometheus metrics. All of it is thread-safe.
#pragma once

#include <chrono>
#include <map>
#include <string>

namespace diorama {

// Values must come from a small, fixed set, never from a request.
using Labels = std::map<std::string, std::string>;

struct Counter {
  void Add(const Labels& labels = {}, double amount = 1) const;
  const char* name;
  const char* help;
};

struct Gauge {
  void Set(const Labels& labels, double value) const;
  const char* name;
  const char* help;
};

// Of durations, from a millisecond to a minute.
struct Histogram {
  void Observe(const Labels& labels, std::chrono::duration<double> duration) const;
  const char* name;
  const char* help;
};

// What /metrics answers.
std::string MetricsText();

}  // namespace diorama
