package dev.ergode.journal;

import dev.ergode.store.Json;

/** The states of a trial in a journal, with Optuna's codes. */
public enum State {
    RUNNING(0),
    COMPLETE(1),
    PRUNED(2),
    FAILED(3),
    WAITING(4);

    final int code;

    State(int code) {
        this.code = code;
    }

    static State of(Json code) {
        for (State state : values()) {
            if (state.code == code.integer()) {
                return state;
            }
        }
        throw code.error("is not the code of a state");
    }

    public boolean isFinished() {
        return this != RUNNING && this != WAITING;
    }
}
