package dev.ergode.study;

import dev.ergode.numerics.Team;
import dev.ergode.posterior.Polish;
import dev.ergode.search.Acquisition;
import dev.ergode.search.History;
import dev.ergode.search.Model;
import dev.ergode.search.Optimizer;
import dev.ergode.search.Settings;
import dev.ergode.space.Space;
import java.util.List;
import java.util.Optional;

/** Suggests the points of a {@link Polish}, in a study that suits one. */
record Polisher(Polish polish, Orders orders) {
    static Optional<Polisher> of(Space space, Terms terms) {
        Settings search = terms.search();
        boolean usual = terms.method() == Optimizer.DLO
                && terms.aim().isEmpty()
                && !search.noisy()
                && !search.plain()
                && search.model() == Model.AUTO
                && search.acquisition() == Acquisition.AUTO;
        return usual
                ? Polish.of(space, search.seed())
                        .map(polish -> new Polisher(polish, new Orders(space, terms, polish.prior())))
                : Optional.empty();
    }

    /** There is none when it is DLO's turn. */
    Optional<Trial> suggest(Desk desk, String owner, History history) {
        Ledger ledger = desk.ledger();
        int number = ledger.replay.trials().size();
        if (!polish.suits(number)) {
            return Optional.empty();
        }
        try (Team team = new Team(ledger.threads)) {
            return polish.next(orders.book(ledger), number, team)
                    .filter(order -> ledger.results()
                            .cube
                            .position(polish.prior().point(order.position()))
                            .filter(history.untried())
                            .isPresent())
                    .flatMap(order -> orders.place(List.of(order), desk, owner));
        }
    }
}
