#pragma once

#include <array>
#include <map>

#include "planning/fleet/problem.hpp"

namespace chemin::fleet {

using TypeId = Id<struct FleetTypeTag>;

/// What a vehicle pays for a leg: a weighted sum of up to three matrices.
class LegCosts {
public:
    /// The costs of all legs that begin or end at one place. Both are read along a row, which stays in the cache.
    class Star {
    public:
        Star(const LegCosts& costs, LocationId centre)
            : costs_{costs},
              centre_{centre},
              rate_{costs.terms_[0].rate},
              has_more_{costs.count_ > 1},
              inward_{costs.terms_[0].transposed->row(centre)},
              outward_{costs.terms_[0].matrix->row(centre)} {}

        /// Of the two legs from `from` through the centre to `to`.
        double via(LocationId from, LocationId to) const {
            const double first = rate_ * static_cast<double>(std::int64_t{inward_[from.value]} + outward_[to.value]);
            return has_more_ ? first + rest_via(from, to) : first;
        }

    private:
        double rest_via(LocationId from, LocationId to) const {
            double sum = 0;
            for (std::size_t i = 1; i < costs_.count_; ++i) {
                const Term& term = costs_.terms_[i];
                sum +=
                    term.rate * (static_cast<double>((*term.transposed)(centre_, from)) + (*term.matrix)(centre_, to));
            }
            return sum;
        }

        const LegCosts& costs_;
        LocationId centre_;
        double rate_;
        bool has_more_;
        const Matrix::Value* inward_;
        const Matrix::Value* outward_;
    };

    void add(double rate, const Matrix& matrix, const Matrix& transposed) {
        terms_.at(count_++) = {rate, &matrix, &transposed};
    }
    bool empty() const { return count_ == 0; }

    double operator()(LocationId from, LocationId to) const {
        double sum = terms_[0].rate * (*terms_[0].matrix)(from, to);
        for (std::size_t i = 1; i < count_; ++i) sum += terms_[i].rate * (*terms_[i].matrix)(from, to);
        return sum;
    }

private:
    struct Term {
        double rate = 0;
        const Matrix* matrix = nullptr;
        const Matrix* transposed = nullptr;
    };

    std::array<Term, 3> terms_{};
    std::size_t count_ = 0;
};

/// Vehicles that differ in nothing.
struct VehicleType {
    const Vehicle& vehicle;
    Travel travel;
    LegCosts costs{};
    std::vector<VehicleId> members{};
    /// For each order, whether the skills and the capacity suffice.
    IdVector<TaskId, std::uint8_t> can_serve{};
};

/// What all searches share, worked out once from a problem, which must outlive it. An *order* is a job or a shipment,
/// named by its first task.
class Model {
public:
    explicit Model(const Problem& given);
    Model(const Model&) = delete;
    Model& operator=(const Model&) = delete;

    const Task& task(TaskId id) const { return problem.tasks[id]; }
    TaskId order_of(TaskId id) const { return task(id).kind == Task::Kind::delivery ? TaskId{id.value - 1} : id; }
    bool is_shipment(TaskId order) const { return task(order).kind == Task::Kind::pickup; }

    /// What serving an order is worth. A point of priority outweighs any number of tasks.
    std::int64_t worth(TaskId order) const {
        return (is_shipment(order) ? 2 : 1) * (task(order).priority * (std::ssize(problem.tasks) + 1) + 1);
    }

    /// The time there and back, by the table that has the least.
    double separation(LocationId a, LocationId b) const;

    const Problem& problem;
    IdVector<TypeId, VehicleType> types;
    IdVector<VehicleId, TypeId> type_of;
    /// Those that some vehicle has the skills and the room for, and that a way leads to.
    std::vector<TaskId> orders;
    /// For each task of those: itself, and then the nearest others.
    IdVector<TaskId, std::vector<TaskId>> neighbours;
    IdVector<TaskId, float> bulk;        ///< The largest share that it takes of any dimension.
    IdVector<TaskId, float> remoteness;  ///< From the nearest depot.
    bool has_deadlines = false;
    bool has_pickups = false;  ///< Otherwise a vehicle is never fuller than at its start.

private:
    void add_type(const Vehicle& vehicle);
    const Matrix& transposed(const Matrix& matrix);
    void describe_tasks();
    void find_neighbours();

    std::map<const Matrix*, Matrix> transposes_;                  ///< Empty for one that is symmetric.
    std::vector<std::pair<const Matrix*, const Matrix*>> times_;  ///< Of each table, there and back.
};

}  // namespace chemin::fleet
