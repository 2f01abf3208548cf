package proof

func (t *Table) GrowOneStep() { t.grow() }

func (t *Table) BytesInUse() int { return len(t.buckets) * cacheLine }

func (t *Table) StoredCount() uint64 { return t.stored.Load() }
