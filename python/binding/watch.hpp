#pragma once

#include <pybind11/pybind11.h>

#include <exception>

#include "support/progress.hpp"
#include "support/stopwatch.hpp"
#include "support/work_limit.hpp"

namespace chemin::python {

namespace py = pybind11;

/// Looks up from long work ten times a second: it lets Python handle Ctrl-C, and tells it the progress.
class Watch : public Progress {
public:
    /// Calls `work(progress)` without the GIL. `report` is None, or is called with a stage and a fraction. If it
    /// raises, or a signal's handler does, the work is stopped, and that exception is raised here.
    static void run(py::handle report, auto work) {
        Watch watch{report};
        try {
            const py::gil_scoped_release release;
            const WorkLimit limit = WorkLimit::until([&] { return watch.is_stopped(); });
            work(watch);
        } catch (const std::exception&) {
            if (!watch.stop_) throw;
        }
        if (watch.stop_) std::rethrow_exception(watch.stop_);
    }

    void begin(const std::string& stage) override {
        if (!stage.empty()) stage_ = stage;
        reach(0);
    }

    void reach(double fraction) override {
        fraction_ = fraction;
        if (is_stopped()) throw WorkLimit::OutOfTime{};
    }

private:
    explicit Watch(py::handle report) : report_{report} {}

    bool is_stopped() {
        if (stop_ || since_last_look_.seconds() < 0.1) return stop_ != nullptr;
        const py::gil_scoped_acquire acquire;
        try {
            if (PyErr_CheckSignals() != 0) throw py::error_already_set{};
            if (!report_.is_none()) report_(stage_, fraction_);
        } catch (const py::error_already_set&) {
            stop_ = std::current_exception();
        }
        since_last_look_ = {};
        return stop_ != nullptr;
    }

    py::handle report_;
    std::string stage_;
    double fraction_ = 0;
    Stopwatch since_last_look_;
    std::exception_ptr stop_;
};

}  // namespace chemin::python
