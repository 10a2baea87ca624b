from django.db import models


class Order(models.Model):
    customer = models.CharField(max_length=50)
    total = models.DecimalField(max_digits=8, decimal_places=2)
    status = models.CharField(max_length=20, default="paid")
    note = models.CharField(max_length=100, blank=True)


class Item(models.Model):
    order = models.ForeignKey(Order, on_delete=models.CASCADE)
    name = models.CharField(max_length=50)


class Article(models.Model):
    title = models.CharField(max_length=100)
    status = models.CharField(max_length=1, choices={"d": "Draft", "p": "Published"}, default="d")
