package calls

// labCalls are the Lab's calls, by name.
func (s *Service) labCalls() map[string]handler { return nil }
