#include "services/gateway/operations/roster.h"

#include <utility>

#include "common/status.h"
#include "platform/telemetry/log.h"
#include "services/gateway/jobs/job_records.h"

namespace diorama::gateway {
namespace {

constexpr char kKey[] = "gateways";
// Periods without a report after which a gateway is taken for dead.
constexpr int kMissedReports = 5;
constexpr int kTries = 3;

}  // namespace

Roster::Roster(Store& store, std::chrono::milliseconds period,
               std::function<v1::GatewayReport()> report)
    : store_(store), period_(period), report_(std::move(report)) {
  if (period.count() == 0) return;
  thread_ = std::jthread([this](const std::stop_token& stop) {
    do {
      if (const absl::Status status = Write(/*leaving=*/false); !status.ok()) {
        LogFailure("report to the other gateways", status);
      }
    } while (Call{stop}.Sleep(period_).ok());
    Write(/*leaving=*/true).IgnoreError();
  });
}

void Roster::AddGateways(v1::Cluster& cluster) const {
  *cluster.add_gateways() = report_();
  const std::lock_guard lock(mutex_);
  cluster.mutable_gateways()->MergeFrom(others_.reports());
}

absl::Status Roster::Write(bool leaving) {
  const v1::GatewayReport own = report_();
  for (int tries = 0; tries < kTries; ++tries) {
    ASSIGN_OR_RETURN(const std::optional<std::string> record, store_.Get(kKey));
    v1::GatewayReports stored;
    if (!stored.ParseFromString(record.value_or(""))) stored.Clear();
    v1::GatewayReports living;
    for (const v1::GatewayReport& report : stored.reports()) {
      const bool is_fresh = NowMs() - report.reported_ms() < kMissedReports * period_.count();
      if (is_fresh && report.name() != own.name()) *living.add_reports() = report;
    }
    {
      const std::lock_guard lock(mutex_);
      others_ = living;
    }
    if (!leaving) *living.add_reports() = own;
    ASSIGN_OR_RETURN(const bool written, store_.Commit(Change()
                                                           .Expect(kKey, record)
                                                           .Put(kKey, living.SerializeAsString(),
                                                                kMissedReports * period_)));
    if (written) break;
  }
  return absl::OkStatus();
}

}  // namespace diorama::gateway
