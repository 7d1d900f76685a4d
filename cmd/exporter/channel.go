package main

import (
	"errors"

	"github.com/pawl/pawl/jobs/export"
	"github.com/pawl/pawl/jobs/export/channel/email"
	"github.com/pawl/pawl/jobs/export/channel/slack"
	"github.com/pawl/pawl/jobs/export/channel/webhook"
)

type channelSettings struct {
	Webhook string         `yaml:"webhook"`
	Secret  string         `yaml:"secret"`
	Slack   string         `yaml:"slack"`
	Email   *emailSettings `yaml:"email"`
}

// emailSettings convert to email.Options.
type emailSettings struct {
	Host     string         `yaml:"host"`
	Port     int            `yaml:"port"`
	Security email.Security `yaml:"security"`
	Username string         `yaml:"username"`
	Password string         `yaml:"password"`
	From     string         `yaml:"from"`
	To       []string       `yaml:"to"`
}

func (s channelSettings) channel() (export.Channel, error) {
	switch {
	case s.Webhook != "" && s.Slack == "" && s.Email == nil:
		return webhook.New(webhook.Options{URL: s.Webhook, Secret: s.Secret})
	case s.Slack != "" && s == channelSettings{Slack: s.Slack}:
		return slack.New(s.Slack)
	case s.Email != nil && s == channelSettings{Email: s.Email}:
		return email.New(email.Options(*s.Email))
	}
	return nil, errors.New("it needs exactly one of webhook (with its secret), slack and email")
}
