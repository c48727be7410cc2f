
#if cpu == "6502"
#set number = "A (low) and X (high)" if wide else "A"
#elif cpu == "sm83"
#set number = "DE" if wide else "A"
#else
#set number = "HL" if wide else "A"
#endif
; entities_open chooses a screen's list of entities.
;   screen number   {{ number }}
; entities_next writes the list's next entity: ENTITY_SIZE bytes, with each field at its ENTITY_ offset.
;   destination     {{ "the first two bytes of the zero-page block" if cpu == "6502" else "DE" }}
;   result          A is 1; or 0, with the zero flag set, when no entity is left
; Their RAM must be left alone from one call to the next. They change the same registers as the decoder.
