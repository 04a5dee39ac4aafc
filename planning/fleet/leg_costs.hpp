#pragma once

#include <array>

#include "planning/fleet/matrix.hpp"

namespace chemin::fleet {

/// What a vehicle pays for a leg: a weighted sum of up to three matrices.
class LegCosts {
public:
    /// The costs of all legs that begin or end at one place. A dense matrix gives both along a row, which stays in the
    /// cache.
    class Star {
    public:
        Star(const LegCosts& costs, LocationId centre) : costs_{costs}, centre_{centre}, rate_{costs.terms_[0].rate} {
            if (costs.count_ > 1) return;
            only_ = costs.terms_[0].matrix;
            if (!only_->is_dense()) return;
            inward_ = costs.terms_[0].transposed->row(centre);
            outward_ = costs.terms_[0].matrix->row(centre);
        }

        /// Of the two legs from `from` through the centre to `to`.
        [[gnu::always_inline]] double via(LocationId from, LocationId to) const {
            if (inward_ != nullptr)
                return rate_ * static_cast<double>(std::int64_t{inward_[from.value]} + outward_[to.value]);
            if (only_ != nullptr)
                return rate_ * static_cast<double>(std::int64_t{(*only_)(from, centre_)} + (*only_)(centre_, to));
            double sum = 0;
            for (const auto& [rate, matrix, transposed] : costs_.terms()) {
                const double inward = matrix->is_dense() ? (*transposed)(centre_, from) : (*matrix)(from, centre_);
                sum += rate * (inward + (*matrix)(centre_, to));
            }
            return sum;
        }

    private:
        const LegCosts& costs_;
        LocationId centre_;
        double rate_;
        const Matrix* only_ = nullptr;
        const Matrix::Value* inward_ = nullptr;
        const Matrix::Value* outward_ = nullptr;
    };

    /// `transposed` counts only for a dense matrix.
    void add(double rate, const Matrix& matrix, const Matrix& transposed) {
        terms_.at(count_++) = {rate, &matrix, &transposed};
    }
    bool empty() const { return count_ == 0; }

    double operator()(LocationId from, LocationId to) const {
        double sum = terms_[0].rate * (*terms_[0].matrix)(from, to);
        for (const Term& term : terms().subspan(1)) sum += term.rate * (*term.matrix)(from, to);
        return sum;
    }

private:
    struct Term {
        double rate = 0;
        const Matrix* matrix = nullptr;
        const Matrix* transposed = nullptr;
    };

    std::span<const Term> terms() const { return {terms_.data(), count_}; }

    std::array<Term, 3> terms_{};
    std::size_t count_ = 0;
};

}  // namespace chemin::fleet
